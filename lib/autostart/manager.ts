/** The command line and environment with which launchd or systemd starts the console. */
export interface LaunchCommand {
  /** The program and its arguments. They must not contain secrets, because any user of the machine can read them. */
  command: string[];
  /** Environment variables. They include secrets, so they are written only to a file that just the owner can read. */
  environment: Record<string, string>;
}

/** Describes the files and commands for one service manager, launchd or systemd. It writes and runs nothing itself. */
export interface ServiceManager {
  /** The files that are written when autostart is enabled. The first is the one that launchd or systemd loads. */
  paths: [definition: string, ...others: string[]];
  /** Returns the text of each file in `paths`, in the same order. */
  contents(launch: LaunchCommand): string[];
  /** The command that stops and unloads the service. It fails harmlessly if the service is not loaded. */
  stop: string[];
  start: string[][];
  /** Matches the error that `start` prints while the old service is still stopping. Such a start is tried again. */
  stillUnloading?: RegExp;
  /** The command that asks for the service's state. Its output matches `running` if the service is running. */
  query: string[];
  running: RegExp;
  /** A command that shows the console's output. */
  logs: string[];
}
