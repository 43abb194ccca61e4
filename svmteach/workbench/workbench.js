// Lays out what view.py describes, and tells desk.py what the learner does.
// All text enters the page as text nodes, so a column's name is never read as HTML or as a formula.

const PIECE = 2 ** 20; // bytes: Jupyter's server hangs up on a message of over 10 MB
// The tab that each request opens, if not the one of its own name.
const OPENS = { "cure-new": "predict", "type-new": "predict", type: "file", guess: "file" };

const paragraph = (text) => make("p", {}, text);

function table({ title, head, rows, shades, excerpt = false, prose = false }) {
  const line = ([name, ...cells], row) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...cells.map((cell, k) => make("td", { title: excerpt ? cell : "", style: `--shade: ${shades?.[row][k] ?? 0}` }, cell)),
    );
  const heading = make("tr", {}, ...head.map((name) => make("th", { scope: "col" }, name)));
  const className = excerpt ? "excerpt" : prose ? "prose" : "";
  return part("table", make("table", { className }, make("caption", {}, title), heading, ...rows.map(line)));
}

// The fields that say how to read a file. They are made once, so that an answer does not take the focus away.
function form(words, send, ...extras) {
  const fields = Object.entries(words.fields).map(([name, title]) => {
    const onchange = () => input.value === input.defaultValue || send([name, (input.defaultValue = input.value)]);
    // In JupyterLab, Enter brings no change event.
    const onkeydown = ({ key, isComposing }) => void (key === "Enter" && !isComposing && onchange());
    const input = make("input", { name, type: "text", spellcheck: false, onchange, onkeydown });
    return make("label", { className: "svmteach-field" }, make("span", {}, title), input);
  });
  const node = part("form", ...fields, part("row", paragraph(words.aboutFields), ...extras));
  function show(values) {
    node.hidden = !Object.keys(values).length;
    for (const input of node.querySelectorAll("input")) {
      input.parentNode.hidden = !(input.name in values);
      input.value = input.defaultValue = values[input.name] ?? "";
    }
  }
  return { node, show };
}

function render(channel, el, words) {
  let asked = null; // the latest request, until it is answered
  let view, limit, opened;

  function ask(key, chosen) {
    asked = Math.random();
    el.ariaBusy = true;
    channel.send({ key, chosen, ticket: asked });
  }

  async function upload(key, file) {
    status.textContent = words.reading;
    try {
      for (let start = 0; start < file.size && file.size <= limit; start += PIECE) {
        channel.send({ key: "piece", start }, undefined, [await file.slice(start, start + PIECE).arrayBuffer()]);
      }
    } finally {
      ask(key, { name: file.name, size: file.size });
    }
  }

  function open(name) {
    opened = name;
    for (const key in words.tabs) {
      panels[key].hidden = key !== name;
      tabs[key].ariaPressed = key === name;
    }
    const said = [...view.news, ...(view.panels[name]?.remarks ?? view.remarks)]; // a second file has notes of its own
    if (remarks.filledWith !== JSON.stringify(said)) notes.scrollTop = 0;
    fill(remarks, said, () => said.map(remark));
  }

  function remark({ text, warning, buttons }) {
    const button = ({ label, key, chosen }) => make("button", { onclick: () => (notes.focus(), ask(key, chosen)) }, label);
    const className = warning ? "svmteach-note svmteach-warning" : "";
    return make("li", { className }, text, ...buttons.flatMap((one) => [" ", button(one)]));
  }

  function contents({ caption = "", tables = [], code }) {
    const [first = "", ...rest] = tables.map(table);
    if (code) return [paragraph(caption), ...code.map((text) => make("pre", {}, text))];
    return [first, paragraph(caption), ...rest];
  }

  // Each control takes the place of its slot.
  const slots = {};
  const slot = (key) => (slots[key] = make("span", {}));
  const controls = new Controls(
    (node, key) => slots[key].replaceWith(node),
    ({ key, chosen }) => {
      if (chosen instanceof File) upload(key, chosen);
      else ask(key === "search" && view.searching ? "stop" : key, chosen); // as the button read when it was pressed
    },
  );

  const file = part("name");
  const progress = make("progress", { ariaLabel: words.progress });
  const status = Object.assign(part("status"), { role: "status" });
  const predict = part("row", slot("predict"));
  const side = part(
    "side",
    part("row", slot("upload"), slot("penguins")),
    slot("label"),
    slot("continuous"),
    part("row", make("b", {}, words.features), slot("all")),
    ...[slot("features"), slot("balance"), slot("search"), progress, status, slot("test"), predict, slot("script")],
  );

  const canvas = make("canvas", { className: "svmteach-live", role: "img" });
  const key = part("key");
  const plot = part("plot", part("row", part("up", "↑", slot("up")), key), canvas, part("across", slot("across"), "→"));
  const [tabs, panels, results] = [{}, {}, {}];
  for (const [name, title] of Object.entries(words.tabs)) {
    tabs[name] = make("button", { onclick: () => open(name) }, title);
    panels[name] = Object.assign(part("panel", (results[name] = part("results"))), { role: "region", ariaLabel: title });
    if (name !== "picture") panels[name].tabIndex = 0;
  }
  panels.picture.prepend(plot);
  const forms = {
    file: form(words, (typed) => ask("type", typed), slot("guess")),
    predict: form(words, (typed) => ask("type-new", typed)),
  };
  for (const name in forms) panels[name].append(forms[name].node);
  const remarks = make("ul", { ariaLive: "polite" });
  const notes = Object.assign(part("remarks", remarks), { role: "region", ariaLabel: words.notes, tabIndex: 0 });
  const stage = part("bench", part("tabs", ...Object.values(tabs), file), ...Object.values(panels), notes);

  function show() {
    const { picture } = view.panels;
    controls.show(view.controls);
    predict.inert = !controls.shown.get("predict").enabled;
    file.textContent = file.title = view.file;
    progress.value = view.progress;
    status.textContent = view.status;
    plot.hidden = !picture?.key;
    fill(key, picture?.key ?? [], (entries) =>
      entries.map(([mark, colour, name]) => make("span", {}, make("i", { style: `color: ${colour}` }, mark), name)),
    );
    canvas.ariaLabel = `${words.plot} ${picture?.caption ?? ""}`;
    for (const name in forms) forms[name].show(view.panels[name]?.fields ?? {});
    for (const name in words.tabs) {
      tabs[name].disabled = !view.panels[name];
      fill(results[name], view.panels[name] ?? {}, contents);
    }
  }

  async function answered({ request, ...answer }, [png]) {
    const bitmap = await createImageBitmap(new Blob([png]));
    if (asked !== null && request.ticket !== asked) return; // a newer answer is on its way
    const mine = asked !== null;
    ({ view, limit } = answer);
    asked = null;
    el.ariaBusy = false;
    // Only now, so that the still picture stays for as long as no kernel answers.
    if (!stage.parentNode) el.append(side, stage);
    show();
    const wanted = view.news.length && request.key !== "step" ? opened : (OPENS[request.key] ?? request.key);
    open([wanted, "picture"].find((name) => name in view.panels) ?? "file");
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height }).getContext("2d").drawImage(bitmap, 0, 0);
    canvas.dataset.frame = Number(canvas.dataset.frame ?? 0) + 1;
    if (view.searching && mine) ask("step");
  }

  el.classList.add("svmteach-workbench", "mathjax_ignore");
  // The second click of a double click would land on whatever has taken the button's place, such as Stop.
  el.addEventListener("click", (event) => event.detail > 1 && event.target.matches("button") && event.stopPropagation(), true);
  channel.on("msg:custom", answered);
  ask("show");
}

export default {
  render: async ({ model, el, host }) => render(await host.getModel(model.get("channel")), el, model.get("words")),
};
