/** A program that is to be kept running. */
export interface LaunchCommand {
  /** The program and its arguments. Anybody on the machine can read them. */
  command: string[];
  /** Environment variables. They include secrets, so they are written only to a file that just the owner can read. */
  environment: Record<string, string>;
}

/** Describes the files and commands for one service manager, launchd or systemd. It writes and runs nothing itself. */
export interface ServiceManager {
  /** Every file that `enable` writes. The first is the one that the manager loads. */
  paths: [definition: string, ...others: string[]];
  /** Returns the text of each file in `paths`, in the same order. */
  contents(launch: LaunchCommand): string[];
  /** Unloads the service. It fails harmlessly if the service is not loaded. */
  stop: string[];
  start: string[][];
  /** Matches the error of a start that came before `stop` had taken effect, and is worth trying again. */
  stillUnloading?: RegExp;
  /** The command that asks for the service's state. Its output matches `running` if the service is running. */
  query: string[];
  running: RegExp;
  /** A command that shows the console's output. */
  logs: string[];
}
