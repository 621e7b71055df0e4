/** A text field turns CRLF into LF, which would make an edit of one line change them all. */
export function withLineEndsOf(original: string, edited: string): string {
  const onlyCrlf = original.includes('\r\n') && !/(?<!\r)\n/.test(original);
  return onlyCrlf ? edited.replaceAll(/\r?\n/g, '\r\n') : edited;
}
