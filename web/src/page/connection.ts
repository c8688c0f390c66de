/** A worker, and calls to its session. */

import type { Game } from "../../built/lorraine_web";
import type { News, Reply, Request } from "../protocol";
import type { Control, Session } from "../worker/session";
import { download, type Progress } from "./files";

/** Where one of the page's own files is. */
export const own = (name: string) => new URL(name, import.meta.url);

let core: Promise<WebAssembly.Module> | undefined;

/** All elements share it, and a download that fails is tried again. */
function loadCore(progress: Progress): Promise<WebAssembly.Module> {
  core ??= download(own("lorraine.wasm.gzip"), progress).then(async ({ blob }) => {
    const unpacked = blob.stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return WebAssembly.compileStreaming(new Response(unpacked, { headers }));
  });
  core.catch(() => (core = undefined));
  return core;
}

export class Connection {
  onnews: (news: News) => void = (news) => this.early.push(news);
  /** What came before anybody listened. */
  readonly early: News[] = [];
  readonly #worker = new Worker(own("worker.js"), { type: "module" });
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #calls = 0;
  #fault?: string;

  private constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<News | Reply>) => {
      if ("kind" in data) return this.onnews(data);
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    };
    this.#worker.onerror = () => this.close("the emulator could not be started");
  }

  /** Each game gets a new one, and so the saves as they are now. */
  static async open(progress: Progress): Promise<Connection> {
    const connection = new Connection();
    try {
      await connection.call("prepare", await loadCore(progress));
    } catch (error) {
      connection.close();
      throw error;
    }
    return connection;
  }

  call<Method extends keyof Session>(
    method: Method,
    ...args: Parameters<Session[Method]>
  ): Promise<Awaited<ReturnType<Session[Method]>>> {
    return new Promise((resolve, reject) => {
      if (this.#fault) return reject(new Error(this.#fault));
      const request: Request = { id: this.#calls++, method, args };
      this.#waiting.set(request.id, (reply) => {
        // The user does not know the folder that their files were put in.
        if ("error" in reply) reject(new Error(reply.error.replace(/\/files\/\d+\//g, "")));
        else resolve(reply.result as Awaited<ReturnType<Session[Method]>>);
      });
      this.#worker.postMessage(
        request,
        request.args.filter((arg) => arg instanceof MessagePort),
      );
    });
  }

  /** For a call whose failure would only follow from one that has been told. */
  send<Method extends keyof Session>(method: Method, ...args: Parameters<Session[Method]>): void {
    this.call(method, ...args).catch(() => undefined);
  }

  control<Name extends Control>(name: Name, ...args: Parameters<Game[Name]>): void {
    this.send("control", name, ...(args as []));
  }

  close(fault = "the emulator has been closed"): void {
    this.#fault = fault;
    this.#worker.terminate();
    this.#waiting.forEach((answer, id) => answer({ id, error: fault }));
    this.#waiting.clear();
  }
}
