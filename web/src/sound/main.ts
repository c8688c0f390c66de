/**
 * The audio worklet. It plays what a worker sends it, a little faster or slower, so that the
 * Amiga's clock and the sound device's need not agree.
 */

const SOURCE_RATE = 48000;
/** In samples: the buffer's size, and how much it should hold. */
const SIZE = 16384;
const GOAL = 3400;
/** The pitch changes by at most this share, which is not heard. */
const MOST_TRIM = 0.004;

class Speaker extends AudioWorkletProcessor {
  readonly #samples = new Float32Array(2 * SIZE);
  #written = 0;
  #read = 0;
  #isFilling = true;

  constructor() {
    super();
    this.port.onmessage = ({ data: worker }: MessageEvent<MessagePort>) => {
      worker.onmessage = ({ data }: MessageEvent<Float32Array>) => this.#add(data);
    };
  }

  #add(samples: Float32Array): void {
    samples.forEach((level, at) => (this.#samples[(2 * this.#written + at) % (2 * SIZE)] = level));
    this.#written += samples.length / 2;
    if (this.#written - this.#read > 3 * GOAL) this.#read = this.#written - GOAL;
  }

  #level(sample: number, side: number): number {
    return this.#samples[2 * (sample % SIZE) + side] ?? 0;
  }

  process(_: Float32Array[][], [sides = []]: Float32Array[][]): boolean {
    const [held, length] = [this.#written - this.#read, sides[0]?.length ?? 0];
    const step = (SOURCE_RATE / sampleRate) * (1 + MOST_TRIM * Math.min(held / GOAL - 1, 1));
    this.#isFilling = held < (this.#isFilling ? GOAL : length * step + 2);
    for (let at = 0; at < length && !this.#isFilling; at++, this.#read += step) {
      const [sample, share] = [Math.floor(this.#read), this.#read % 1];
      sides.forEach((levels, side) => {
        levels[at] =
          (1 - share) * this.#level(sample, side) + share * this.#level(sample + 1, side);
      });
    }
    return true;
  }
}

registerProcessor("lorraine", Speaker);
