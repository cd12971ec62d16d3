/** Git's own numbering: where a side has no lines, its start is the line before. */
export interface Hunk {
  file: string;
  oldFile: string;
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
}
