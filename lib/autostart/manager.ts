/** A program that is to be kept running. */
export interface Launch {
  /** The program and its arguments. Anybody on the machine can read them. */
  command: string[];
  /** It holds the secrets, and goes only into a file that its owner alone can read. */
  environment: Record<string, string>;
}

/** What one service manager needs written and run. Nothing here does either. */
export interface Manager {
  /** Every file that `enable` writes. The first is the one that the manager loads. */
  paths: [definition: string, ...others: string[]];
  /** Their contents, in the same order. */
  contents(launch: Launch): string[];
  /** Unloads the service. It fails harmlessly if the service is not loaded. */
  stop: string[];
  start: string[][];
  /** Matches the error of a start that came before `stop` had taken effect, and is worth trying again. */
  stillUnloading?: RegExp;
  /** Its output matches `running` if the service runs. */
  query: string[];
  running: RegExp;
  /** A command that shows the console's output. */
  logs: string[];
}
