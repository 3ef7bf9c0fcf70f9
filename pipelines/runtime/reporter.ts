/** Hears what a job has to say as it goes. */
export interface Reporter {
  note(message: string): void;
  /** With a total, the command line shows the time left. */
  progress(task: string, done: number, total?: number): void;
}
