import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** A folder in the project at `root` or, without one, in the user's home. */
export function folderIn(root: string | null, name: string): string {
  return join(root ?? homedir(), name);
}

/** A folder of the user's that an environment variable can move. */
export function userFolder(variable: string, usual: string): string {
  return resolve(process.env[variable] || join(homedir(), usual));
}
