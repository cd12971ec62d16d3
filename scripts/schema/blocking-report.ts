/** The `blocking` and `suggestions` report that a document is, or holds as its `review`. Null for any other. */
export function blockingReportIn(document: unknown): object | null {
  const candidates: object[] = [Object(document), Object(Object(document).review)];
  return candidates.find((each) => 'blocking' in each && !('findings' in each)) ?? null;
}
