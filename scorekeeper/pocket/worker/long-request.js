// Answers one long request in a page's own worker, since a browser stops a service worker that is busy for 30 seconds.
import { App } from "./app.js";
import { ROOT } from "./common.js";

/** The site's long-request.js calls this. @param {Omit<import("./python.js").Program, "release">} pyodide */
export function run(pyodide) {
  self.onmessage = async ({ data: asked }) => {
    try {
      const { release } = await (await fetch(`${ROOT}pocket/ready`)).json();
      postMessage(await new App({ ...pyodide, release }).answer(asked));
    } catch (error) {
      console.error(error);
      postMessage(null);
    }
  };
}
