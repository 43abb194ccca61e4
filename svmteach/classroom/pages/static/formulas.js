// Typesets the formulas that markup.py marked. `typeset` resolves when they have their final size.

// As in JupyterLab, what one formula defines holds in the later ones, and defining it twice is no error.
const macros = { "\\newcommand": "\\providecommand", "\\DeclareMathOperator": "\\gdef#1{\\operatorname{#2}}" };

async function typesetWithin(root) {
  for (const formula of root.querySelectorAll("[data-tex]")) {
    const displayMode = formula.parentElement.matches(".displayed");
    const options = { displayMode, macros, globalGroup: true, throwOnError: false, strict: false };
    katex.render(formula.dataset.tex, formula, options);
    formula.querySelector("annotation")?.remove(); // or the TeX turns up in copied text

    // A line may break after a formula, so a comma or full stop joins the formula's last unbreakable part.
    const [punctuation] = formula.nextSibling?.nodeValue?.match(/^[.,;:?)，。、；：？！）”]+/) ?? [];
    const end = formula.querySelector(".katex-html")?.lastChild;
    if (punctuation && end) {
      formula.nextSibling.deleteData(0, punctuation.length);
      end.append(Object.assign(document.createElement("span"), { className: "punctuation", textContent: punctuation }));
    }
  }

  // A formula in a closed fold has no width, and asks for no fonts.
  const folds = [...root.querySelectorAll("details:not([open], [name])")];
  folds.forEach((fold) => (fold.open = true));
  document.body.getBoundingClientRect();
  await document.fonts.ready;

  // Knowing a formula's width in ems, the style sheet can shrink it to fit any screen or paper.
  const lines = [...root.querySelectorAll(".displayed")];
  const ems = (piece) => piece.getBoundingClientRect().width / parseFloat(getComputedStyle(piece).fontSize);
  const widths = lines.map((line) => Math.max(...[...line.children].map(ems)));
  lines.forEach((line, k) => line.style.setProperty("--ems", widths[k] * 1.02));
  folds.forEach((fold) => (fold.open = false));
  root.classList.add("typeset");
}

const typeset = typesetWithin(document.documentElement);
