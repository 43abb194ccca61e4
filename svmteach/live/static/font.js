// Fetches our font and the style that falls back to it, once for the whole window, unless the server has sent them.

export default {
  async render({ model, el, host }) {
    el.style.display = "none";
    const channel = await host.getModel(model.get("channel"));
    if (window.svmteachFont || getComputedStyle(document.body).getPropertyValue("--svmteach-fonts")) return;
    window.svmteachFont = channel;
    channel.on("msg:custom", ({ family, style }, [file]) => {
      if (window.svmteachFont !== channel) return; // another window asked
      window.svmteachFont = true;
      document.fonts.add(new FontFace(family, file));
      document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
    });
    channel.send({});
    return () => window.svmteachFont === channel && delete window.svmteachFont; // no answer came, so the next one asks
  },
};
