// Runs the function of a worker (`cli/workers/NAME.ts`) in a child process or a thread. Both kinds of worker exchange
// the same messages with their parent.
import { fork } from "node:child_process";
import type { EventEmitter } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import { workerFile } from "./package-root";
import { errorMessage } from "./text";

/** Called with the fraction of the work that is done. */
type ProgressCallback = (share: number) => void;
type WorkerMessage<Output> = { share: number } | { output: Output } | { cause: string };

/** Waits for a worker's result. Rejects if the worker's function throws, or if the worker exits without a result. */
function awaitWorkerOutput<Output>(worker: EventEmitter, onProgress?: ProgressCallback): Promise<Output> {
  const removals: (() => void)[] = [];
  const listen = (event: string, listener: Parameters<EventEmitter["on"]>[1]): void => {
    worker.on(event, listener);
    removals.push(() => worker.off(event, listener));
  };
  return new Promise<Output>((resolve, reject) => {
    listen("message", (message: WorkerMessage<Output>) => {
      if ("share" in message) onProgress?.(message.share);
      else if ("output" in message) resolve(message.output);
      else reject(new Error(message.cause));
    });
    listen("error", reject);
    listen("exit", (status, signal) => reject(new Error(String(signal ?? status))));
  }).finally(() => {
    for (const remove of removals) remove();
  });
}

interface ChildProcessOptions {
  onProgress?: ProgressCallback;
  /** The child process is killed when `signal` aborts or `timeout` passes. */
  signal?: AbortSignal;
  timeout?: number;
}

/**
 * Runs one worker call in a new child process, which shares no memory or file locks with this process. The promise
 * settles after the child exits.
 */
export async function callWorkerInChildProcess<Output>(
  name: string,
  input: object,
  options: ChildProcessOptions = {},
): Promise<Output> {
  const { onProgress, ...limits } = options;
  const child = fork(workerFile(name), {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [],
    serialization: "advanced",
    killSignal: "SIGKILL",
    ...limits,
  });
  const ended = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
  child.send(input);
  try {
    return await awaitWorkerOutput(child, onProgress);
  } finally {
    if (child.connected) child.disconnect();
    await ended;
  }
}

export interface Thread<Output> {
  /** Calls the thread's function. Wait for each call to finish before making the next. */
  call(input: object): Promise<Output>;
  stop(): Promise<unknown>;
}

let runningThreads = 0;

export function startThread<Output>(name: string): Thread<Output> {
  const worker = new Worker(workerFile(name));
  runningThreads++;
  let failure: Error | undefined;
  worker.on("error", (error) => {
    failure = error;
  });
  worker.on("exit", (status) => {
    runningThreads--;
    failure ??= new Error(String(status));
  });
  let lastCall: Promise<Output> | undefined;
  return {
    call(input) {
      if (failure) return Promise.reject(failure);
      worker.postMessage(input);
      lastCall = awaitWorkerOutput(worker);
      return lastCall;
    },
    // Wait for the last call to finish first. Terminating a thread while it runs SQLite can crash the whole process.
    stop: () => Promise.allSettled([lastCall]).then(() => worker.terminate()),
  };
}

/**
 * Ends this worker process. It normally calls `process.exit`, which lets exit handlers delete any temporary copies of
 * the ledger. While a thread is running it uses SIGKILL instead, because exiting is unsafe if that thread is in
 * SQLite's native code.
 */
function exitWorkerProcess(): void {
  if (runningThreads > 0) process.kill(process.pid, "SIGKILL");
  else process.exit(1);
}

/**
 * Makes this process or thread a worker: it calls `work` with each message from its parent, and sends back the result.
 * A child process exits when its parent disconnects.
 */
export function serveWorkerCalls<Input, Output>(
  work: (input: Input, onProgress: ProgressCallback) => Output | Promise<Output>,
): void {
  const send = (message: WorkerMessage<Output>): unknown =>
    parentPort ? parentPort.postMessage(message) : process.send?.(message);
  if (!parentPort)
    for (const ending of ["disconnect", "SIGTERM", "SIGINT", "SIGHUP"]) process.on(ending, exitWorkerProcess);
  (parentPort ?? process).on("message", async (input: Input) => {
    try {
      send({ output: await work(input, (share) => send({ share })) });
    } catch (error) {
      send({ cause: errorMessage(error) });
    }
  });
}
