/** A step goes into the host's context. `status` and REVIEW.md have the long texts. */
const MAX_STEP_BYTES = 598;

/** Shortens one text field until the step fits. */
export function fitted<Data extends object>(data: Data, field: keyof Data): Data {
  let characters = [...String(data[field])];
  let shown = data;
  while (characters.length > 0 && Buffer.byteLength(JSON.stringify(shown)) > MAX_STEP_BYTES) {
    characters = characters.slice(0, Math.min(characters.length - 8, MAX_STEP_BYTES));
    shown = { ...data, [field]: `${characters.join('')}... (see veriloop status)` };
  }
  return shown;
}
