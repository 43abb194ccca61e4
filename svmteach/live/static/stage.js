// Shows a live figure's state in `element`: the picture, and the readings and the note under it.

class Stage {
  canvas = make("canvas", { className: "svmteach-live", role: "img" });
  keys = make("p", { className: "svmteach-keys", hidden: true });
  readings = part("readings");
  note = make("p", { className: "svmteach-note", ariaLive: "polite" });
  resized = new ResizeObserver(() => (this.painter.fit(), this.paint()));
  fresh = false; // is there a state that has not been painted?

  // `act` hears of what the viewer does in the picture.
  constructor(element, act) {
    Object.assign(this, { element, act });
  }

  show(state, settled = true) {
    const first = !this.state;
    this.state = state;
    if (first) this.open();
    this.handles?.load(state.points, settled);
    this.fresh = true;
    this.repaint();
    clearTimeout(this.timer);
    if (state.pace && settled) this.timer = setTimeout(() => this.act({ do: "tick" }), 1000 * state.pace);
  }

  open() {
    const { alt, size, points, keys } = this.state;
    Object.assign(this.canvas, { ariaLabel: alt, width: size[0], height: size[1] }).style.aspectRatio = size.join(" / ");
    this.keys.textContent = keys;
    this.element.classList.add("svmteach-stage");
    this.element.style.setProperty("--svmteach-width", `${size[0]}px`);
    this.element.append(this.canvas, this.keys, this.readings, this.note);
    this.painter = new Painter(this.canvas, size);
    if (points) this.handles = new Handles(this.canvas, size, this.act, () => this.repaint());
    this.resized.observe(this.canvas);
  }

  // During a drag, both the pointer and the kernel ask. Once for each frame of the screen serves both.
  repaint() {
    if (!this.handles?.press) return this.paint();
    this.due ??= requestAnimationFrame(() => ((this.due = null), this.paint()));
  }

  paint() {
    const { layers, readings, note, warning } = this.state;
    this.painter.paint(layers, this.handles?.lead, this.handles?.square);
    this.keys.toggleAttribute("hidden", !this.handles?.keyboard);
    if (!this.fresh) return;
    this.fresh = false;
    fill(this.readings, readings.map(([label]) => label), (labels) =>
      labels.map((label) => make("div", {}, make("span", {}, label), make("b", {}, ""))),
    );
    // In place: a new node would make the browser match its style sheets again.
    readings.forEach(([, value], k) => {
      const text = this.readings.children[k].lastChild.firstChild;
      if (text.data !== value) text.data = value;
    });
    fill(this.note, note, () => (note ? [note] : []));
    this.note.classList.toggle("svmteach-warning", warning);
    this.canvas.dataset.frame = Number(this.canvas.dataset.frame ?? 0) + 1;
  }

  close() {
    clearTimeout(this.timer);
    this.resized.disconnect();
  }
}
