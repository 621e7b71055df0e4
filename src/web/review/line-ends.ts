/** A text field turns CRLF into LF, which would make an edit of one line change them all. */
export function withLineEndsOf(original: string, edited: string): string {
  return original.includes('\r\n') ? edited.replaceAll(/\r?\n/g, '\r\n') : edited;
}
