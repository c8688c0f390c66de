/** A worker: it has one Amiga at most, and answers the page's calls in their order. */

import { causeOf, type Reply, type Request } from "../protocol";
import { Session } from "./session";

const session = new Session((news, transfer = []) => postMessage(news, { transfer }));
const methods = session as unknown as Record<string, (...args: unknown[]) => unknown>;
let turn = Promise.resolve();

async function answer({ id, method, args }: Request): Promise<void> {
  let reply: Reply;
  try {
    reply = { id, result: await methods[method]?.(...args) };
  } catch (error) {
    // A panic cannot be caught within WebAssembly, and some decoders panic on damaged data.
    const isPanic = error instanceof WebAssembly.RuntimeError;
    reply = {
      id,
      error: isPanic ? "the file is damaged, or too large for the browser" : causeOf(error),
    };
  }
  postMessage(reply);
}

onmessage = ({ data }: MessageEvent<Request>) => {
  turn = turn.then(() => answer(data));
};
