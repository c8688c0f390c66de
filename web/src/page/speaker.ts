/** The sound device. A browser starts it only once the user has clicked or pressed a key. */

import { own } from "./connection";

export class Speaker {
  readonly #context = new AudioContext({ sampleRate: 48000 });
  readonly #gain = new GainNode(this.#context);
  #node?: Promise<AudioWorkletNode>;

  get isOn(): boolean {
    return this.#gain.gain.value > 0;
  }

  set isOn(isOn: boolean) {
    this.#gain.gain.value = Number(isOn);
  }

  wake(): void {
    if (this.#context.state === "suspended") void this.#context.resume();
  }

  /** A port for a worker to send its samples to. */
  async newPort(): Promise<MessagePort> {
    if (!isSecureContext)
      throw new Error("there is no sound, since this page does not come by https");
    this.#node ??= this.#context.audioWorklet.addModule(own("sound.js")).then(() => {
      const node = new AudioWorkletNode(this.#context, "lorraine", {
        numberOfInputs: 0,
        outputChannelCount: [2],
      });
      node.connect(this.#gain).connect(this.#context.destination);
      return node;
    });
    const { port1, port2 } = new MessageChannel();
    (await this.#node).port.postMessage(port1, [port1]);
    return port2;
  }
}
