// A guest's window on the war: a terminal, its connection, and keys for a touch screen.
// hosting/web.py describes the messages.
"use strict";

const $ = (selector) => document.querySelector(selector);
const isTouch = matchMedia("(hover: none) and (pointer: coarse)").matches;

// The terminal

const LEAST = { cols: 80, rows: 24 };
const ROOMY = { cols: 140, rows: 45 }; // at which the game shows all its panes
const SMALLEST_ROOMY_TYPE = 13; // pixels
const terminal = new xterm.Terminal({
  allowProposedApi: true,
  scrollback: 0,
  fontFamily: "'DejaVu Sans Mono', Menlo, 'Cascadia Mono', Consolas, monospace",
});
const fitter = new xterm.FitAddon();
for (const addon of [fitter, new xterm.Unicode11Addon()]) terminal.loadAddon(addon);
terminal.unicode.activeVersion = "11";
terminal.open($("#screen"));
if (isTouch) terminal.textarea.inputMode = "none";

// Take the largest type that shows the roomy layout, or else the largest that shows the game.
function fit() {
  const { fontSize } = terminal.options;
  const box = $("#screen").getBoundingClientRect();
  const drawn = $(".xterm-screen").getBoundingClientRect();
  const largestFor = ({ cols, rows }) => {
    const across = box.width / cols / (drawn.width / terminal.cols);
    const down = box.height / rows / (drawn.height / terminal.rows);
    return Math.floor(fontSize * Math.min(across, down) * 4) / 4;
  };
  const roomy = Math.floor(largestFor(ROOMY));
  const wanted = roomy >= SMALLEST_ROOMY_TYPE ? ROOMY : LEAST;
  let size = wanted === ROOMY ? Math.min(roomy, 24) : Math.min(largestFor(LEAST), 15);
  for (; size >= 3; size -= 0.25) { // a row is a whole number of pixels, so it may not quite fit
    terminal.options.fontSize = size;
    const { cols, rows } = fitter.proposeDimensions() ?? {};
    if (cols >= wanted.cols && rows >= wanted.rows) break;
  }
  fitter.fit();
}
let fitting;
new ResizeObserver(() => {
  clearTimeout(fitting);
  fitting = setTimeout(fit, 80);
}).observe($("#screen"));

// The tab

function setIcon(colour) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r=".8" fill="${colour}"/></svg>`;
  $("link[rel=icon]").href = `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
function setTitle(title) {
  document.title = title || "nineTox";
  setIcon(/^\W*your move/i.test(title) ? "#f5b82e" : "#56648a");
}
terminal.onTitleChange(setTitle);

let audio;
terminal.onBell(() => {
  if (!navigator.userActivation?.hasBeenActive) return; // a browser keeps silent until then
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.1 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.08);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
});

// The host's screen copies a link in this way.
terminal.parser.registerOscHandler(52, (data) => {
  navigator.clipboard?.writeText(atob(data.split(";")[1]));
  return true;
});

function notify(words, offersButton = false) {
  $("#notice").hidden = !words;
  $("#notice span").textContent = words;
  $("#notice button").hidden = !offersButton;
}

// The connection

const FOR_GOOD = 4001; // the closing code after which only the guest may connect again
const PATIENCE = 8000; // milliseconds without an answer, after which the link counts as dropped
const MAX_PASTE = 2000; // characters
const MAX_UNTAKEN = 500; // inputs that wait for the link
const windowId = crypto.getRandomValues(new Uint32Array(4)).join("-");
const now = () => Date.now() / 1000;
const size = () => [terminal.cols, terminal.rows];

let socket = null;
let isJoined = false; // the host has answered this socket's hello
let isDismissed = false;
let untaken = []; // the inputs that the host has not yet said it has
let lastNumber = 0;
let failures = 0;
let lastVisit, deadline, retry;

function expectAnswer() {
  deadline ??= setTimeout(dropped, PATIENCE);
}
function stopExpecting() {
  clearTimeout(deadline);
  deadline = undefined;
}

function send(input) {
  if (!isJoined) return;
  socket.send(JSON.stringify({ time: now(), ...input }));
  expectAnswer();
}

function connect(again) {
  clearTimeout(retry);
  isDismissed = false;
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.binaryType = "arraybuffer";
  socket.onopen = () =>
    socket.send(JSON.stringify({ key: location.hash.slice(1), window: windowId, size: size(), again }));
  socket.onmessage = ({ data }) => {
    stopExpecting();
    if (typeof data === "string") acknowledged(JSON.parse(data));
    else terminal.write(new Uint8Array(data));
  };
  socket.onclose = dropped;
  expectAnswer();
}

function acknowledged({ visit, taken }) {
  untaken = visit === lastVisit ? untaken.filter((input) => input.number > taken) : [];
  lastVisit = visit;
  if (isJoined) return;
  [isJoined, failures] = [true, 0];
  notify("");
  [{ size: size() }, ...untaken].forEach(send);
}

function dropped({ code, reason } = {}) {
  stopExpecting();
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close(4000);
  [socket, isJoined, isDismissed] = [null, false, code === FOR_GOOD];
  setTitle("Not connected · nineTox");
  if (isDismissed) {
    untaken = [];
    terminal.reset();
    notify(reason, true);
  } else {
    if (reason) notify(`${reason} Trying again…`);
    else if (failures && $("#notice").hidden) notify("The connection is lost. Trying again…");
    retry = setTimeout(connect, Math.min(100 * 2 ** failures++, 5000), true);
  }
}

function type(keys) {
  if (isDismissed || untaken.length >= MAX_UNTAKEN) return;
  if (keys.length > MAX_PASTE) keys = `${keys.slice(0, MAX_PASTE).toWellFormed()}\x1b[201~`;
  untaken.push({ number: ++lastNumber, keys, time: now() });
  send(untaken.at(-1));
}

terminal.onData(type);
terminal.onResize(() => send({ size: size() }));
$("#notice button").onclick = () => {
  notify("Connecting…");
  connect(false);
  terminal.focus();
};
const checkLink = () => (socket ? send({}) : isDismissed || connect(true));
setInterval(checkLink, 15000);
addEventListener("online", checkLink);
document.addEventListener("visibilitychange", checkLink);
addEventListener("hashchange", () => location.reload()); // another link, pasted over this one

// Keys for a touch screen

const CODES = {
  Esc: "\x1b", Tab: "\t", Enter: "\r", Space: " ", "⌫": "\x7f", PgUp: "\x1b[5~", PgDn: "\x1b[6~",
  "↑": "\x1b[A", "↓": "\x1b[B", "→": "\x1b[C", "←": "\x1b[D",
};
const SHIFTED = { Tab: "\x1b[Z", "↑": "\x1b[1;2A", "↓": "\x1b[1;2B", "→": "\x1b[1;2C", "←": "\x1b[1;2D" };
const ROWS = [
  "1 2 3 4 5 6 7 8 9 0", "q w e r t y u i o p", "a s d f g h j k l ?", "z x c v b n m , . /",
  "⇧ - + Space ⌫", "Esc Tab PgUp ↑ PgDn", "Type ← ↓ → Enter",
];
let shift = null; // its button, while it is down

function press(label, button) {
  if (label === "Type") { // the phone's own keyboard, for chat
    terminal.textarea.inputMode = button.classList.toggle("on") ? "text" : "none";
    terminal.blur();
    return terminal.focus();
  }
  if (label === "⇧") return (shift = button.classList.toggle("on") ? button : null);
  type((shift && SHIFTED[label]) || CODES[label] || (shift ? label.toUpperCase() : label));
  shift?.classList.remove("on");
  shift = null;
}

for (const labels of ROWS) {
  const row = $("#keys").appendChild(document.createElement("div"));
  for (const label of labels.split(" ")) {
    const button = row.appendChild(document.createElement("button"));
    button.textContent = label;
    button.classList.toggle("word", label.length > 1);
    button.onmousedown = (event) => event.preventDefault(); // the terminal keeps the focus
    button.onclick = () => press(label, button);
  }
}

connect(false);
fit();
terminal.focus();
