// Runs in JupyterLite's page. It says what Python is doing, offers corrected editions, and
// sends links to the book's other pages there. lite.py writes book.json.

const book = await (await fetch("../book.json", { cache: "no-cache" })).json();
const bar = Object.assign(document.createElement("div"), { id: "book-notices" });
document.body.append(bar);

/** One line of the bar. Returns a function that shows some text and buttons in it, or nothing. */
function line() {
  const node = bar.appendChild(document.createElement("div"));
  node.role = "status";
  let shown = "";
  return (text = "", kind = "", actions = {}) => {
    if (text === shown) return;
    shown = text;
    const buttons = Object.entries(actions).map(([textContent, onclick]) =>
      Object.assign(document.createElement("button"), { textContent, onclick }),
    );
    node.className = kind;
    node.replaceChildren(...(text ? [text] : []), ...buttons);
  };
}

// Python

const LOADING = "Python is loading, which can take a minute. Cells wait at [*] until then.";
const sayOfPython = line();
const starts = new WeakMap(); // for each kernel: when it was asked or answered, and what is missing

/** Pyodide starts even if some downloads fail, so ask it. Null if the question was dropped. */
async function missingPackages(kernel) {
  const installed = `{d.name.lower() for d in __import__("importlib.metadata").metadata.distributions()}`;
  const code = `print("missing", *{*${JSON.stringify(book.packages)}} - {n.replace("-", "_") for n in ${installed}})`;
  const request = kernel.requestExecute({ code, store_history: false });
  let printed = "";
  request.onIOPub = ({ content }) => (printed += content.text ?? "");
  await request.done;
  const [word, ...names] = printed.trim().split(/\s+/);
  return word === "missing" ? names.sort() : null;
}

function sayFailure(what) {
  const advice = "Check your connection, or whether a firewall or an ad blocker stops it.";
  const source = "Python and its packages come from cdn.jsdelivr.net.";
  sayOfPython(`${what} ${source} ${advice}`, "failed", {
    "Save and try again": async () => {
      await jupyterapp.commands.execute("docmanager:save-all");
      location.reload();
    },
    "Run it on my computer": () => open("../../book/setup.html#on-your-own-computer"),
  });
}

function reportOnPython(panel) {
  const kernel = panel.sessionContext.session?.kernel;
  if (panel.sessionContext.isReady && !kernel) return sayOfPython(); // it was shut down
  if (!["idle", "busy"].includes(kernel?.status)) {
    starts.delete(kernel);
    // JupyterLite tells of a failure only by this cross in the toolbar.
    if (panel.node.querySelector(".jp-KernelStatus-error")) {
      return sayFailure("Python could not start, so no cell will run.");
    }
    return sayOfPython(LOADING);
  }
  const { missing, time = 0 } = starts.get(kernel) ?? {};
  if (!missing) {
    // A kernel that is starting can lose a request, and a failed cell cancels those behind it.
    if (!time || (kernel.status === "idle" && Date.now() - time > 2000)) {
      starts.set(kernel, { time: Date.now() });
      missingPackages(kernel).then(
        (names) => names && starts.set(kernel, { missing: names, time: Date.now() }),
        () => starts.delete(kernel), // it was restarted
      );
    }
    return sayOfPython(LOADING);
  }
  if (missing.length) return sayFailure(`Python started without ${missing.join(", ")}.`);
  sayOfPython(Date.now() - time < 3000 ? "Python is ready." : "", "ready");
}

// Editions

const sayOfEdition = line();
const declined = new Set();

/** A saved copy hides the site's file of the same name, so move it aside and open that. */
async function openCorrected({ context }) {
  const { path } = context;
  const { content } = await jupyterapp.serviceManager.contents.get("");
  const nameOf = (n) => path.replace(/\.ipynb$/, ` (my copy${n > 1 ? ` ${n}` : ""}).ipynb`);
  let number = 1;
  while (content.some(({ name }) => name === nameOf(number))) number++;
  await context.save();
  await context.rename(nameOf(number));
  await fetch(`../files/${path}`, { cache: "reload" });
  await jupyterapp.commands.execute("docmanager:open", { path });
}

function reportOnEdition(panel) {
  const { path, isReady, model } = panel.context;
  const latest = book.editions[path];
  if (!isReady || !latest || latest === model.getMetadata("edition") || declined.has(path)) {
    return sayOfEdition();
  }
  const text = `There is a corrected edition of ${path}. Your work stays beside it, as “my copy”.`;
  sayOfEdition(text, "", {
    "Open the corrected edition": ({ target }) => {
      target.disabled = true;
      openCorrected(jupyterapp.shell.currentWidget);
    },
    "Not now": () => declined.add(path),
  });
}

setInterval(() => {
  const panel = window.jupyterapp?.shell.currentWidget;
  if (panel?.sessionContext && panel.context) {
    reportOnPython(panel);
    reportOnEdition(panel);
  } else {
    sayOfPython();
    sayOfEdition();
  }
}, 300);

// Links. JupyterLite would look for these pages among its own files.

function followToSite(event) {
  const link = event.target.closest?.(".jp-RenderedMarkdown a");
  const page = link?.pathname.match(/\/(?:lite\/files|book)\/([^/]+)\.(?:md|html)$/)?.[1];
  if (link?.origin !== location.origin || !book.pages.includes(page)) return;
  link.href = `../../book/${page}.html${link.hash}`;
  event.stopPropagation();
}

for (const name of ["click", "auxclick", "contextmenu"]) addEventListener(name, followToSite, true);
