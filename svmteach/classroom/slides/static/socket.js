// Joins a figure on a slide to its twin in Python.

const sockets = new Map();

// Does nothing if the figure is alive. One that has stopped keeps its last picture until a new one comes.
function connect(element, resized) {
  if (sockets.get(element)?.readyState <= WebSocket.OPEN) return;
  const socket = new WebSocket(new URL(element.dataset.address, location.href.replace(/^http/, "ws")));
  sockets.set(element, socket);
  const link = new Link(
    (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request)),
    (state, settled) => {
      const first = !figure.stage.state;
      if (first) element.replaceChildren();
      figure.show(state, settled);
      if (first) resized();
    },
  );
  // Play stops when its slide is left.
  const figure = new Figure(element, (action) =>
    link.act(action.do === "tick" && element.closest("[inert]") ? { do: "choose", key: "play", chosen: 0 } : action),
  );

  socket.binaryType = "arraybuffer";
  socket.onopen = () => link.ask();
  socket.onmessage = ({ data }) => link.receive(new DataView(data));
  socket.onclose = () => {
    figure.panel.inert = true;
    if (sockets.get(element) !== socket || element.querySelector(".stopped")) return;
    element.append(make("p", { className: "stopped", role: "alert" }, element.dataset.stopped));
  };
}

// A browser may keep the page for its Back button, but not the sockets.
addEventListener("pagehide", () => {
  sockets.forEach((socket) => socket.close());
  sockets.clear();
});
