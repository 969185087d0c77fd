/*
 * SPDX-License-Identifier: MIT
 */
import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

export enum Priority {
  Background,
  Normal,
  Urgent,
}

export interface QueueOptions {
  /** How many tasks may run at once. */
  concurrency: number;
  attempts: number;
}

interface Job {
  priority: Priority;
  start(): Promise<void>;
}

/**
 * Runs tasks a few at a time, the most urgent first.
 *
 * It emits `retry` before each new attempt, and `idle` when nothing is left.
 */
export class TaskQueue extends EventEmitter {
  private readonly waiting: Job[] = [];
  private running = 0;

  constructor(private readonly options: QueueOptions) {
    super();
    if (options.concurrency < 1) {
      throw new RangeError(`A concurrency of ${options.concurrency} would run nothing`);
    }
  }

  get size(): number {
    return this.waiting.length + this.running;
  }

  /**
   * Queues a task behind all that are at least as urgent.
   *
   * @returns its result, or the error of its last attempt
   */
  add<T>(task: () => Promise<T>, priority = Priority.Normal): Promise<T> {
    return new Promise((resolve, reject) => {
      const job: Job = {
        priority,
        start: () => this.attempt(task).then(resolve, reject),
      };
      const place = this.waiting.findIndex((other) => other.priority < priority);
      this.waiting.splice(place < 0 ? this.waiting.length : place, 0, job);
      this.advance();
    });
  }

  /** Resolves once every task has settled. */
  async drained(): Promise<void> {
    if (this.size > 0) {
      await new Promise((resolve) => this.once("idle", resolve));
    }
  }

  private advance(): void {
    while (this.running < this.options.concurrency) {
      const job = this.waiting.shift();
      if (!job) {
        break;
      }
      this.running++;
      void job.start().finally(() => {
        this.running--;
        this.advance();
      });
    }
    if (this.size === 0) {
      this.emit("idle");
    }
  }

  private async attempt<T>(task: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await task();
      } catch (error) {
        if (attempt >= this.options.attempts) {
          throw error;
        }
        this.emit("retry", error, attempt);
        // Jitter keeps tasks that failed together from
        // coming back together.
        await sleep(100 * 2 ** attempt * (0.5 + Math.random()));
      }
    }
  }
}
