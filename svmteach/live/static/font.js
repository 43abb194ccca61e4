// Fetches our font, once for the whole window, and lets all of JupyterLab's text fall back to it.

// A variable cannot be defined by itself, so the root keeps the theme's value for the body to add to.
const fallingBack = (stack) => `
  /* Chromium keeps a short text's boxes from before the font came, unless its words are spaced. */
  :where(body *) { word-spacing: 0.01px; }
  ${Object.entries({ ui: "system-ui", content: "system-ui", code: "monospace" }).map(([use, plain]) => `
    :root { --svmteach-${use}: var(--jp-${use}-font-family, ${plain}); }
    body { --jp-${use}-font-family: var(--svmteach-${use}), ${stack}; }`).join("")}
  :where(.svmteach-figure) :where(button, select) { font-family: inherit; }
  .svmteach-readings > div { line-height: 1.25; } /* or a line with Chinese is taller than its neighbours */
  mjx-utext { font-family: MJXZERO, serif, ${stack} !important; }`;

export default {
  async render({ model, el, host }) {
    el.style.display = "none";
    const channel = await host.getModel(model.get("channel"));
    if (window.svmteachFont) return;
    window.svmteachFont = channel;
    channel.on("msg:custom", ({ family, stack }, [file]) => {
      if (window.svmteachFont !== channel) return; // another window asked
      window.svmteachFont = true;
      document.fonts.add(new FontFace(family, file));
      document.head.append(Object.assign(document.createElement("style"), { textContent: fallingBack(stack) }));
    });
    channel.send({});
    return () => window.svmteachFont === channel && delete window.svmteachFont; // no answer came, so the next one asks
  },
};
