import { messageText, NO_COLOUR } from '#terminal/text';

export function linesOf(message) {
  const text = messageText({ card: message.card, buttons: [], private: false }, NO_COLOUR);
  return text.split('\n').map((line) => line.slice(2));
}

/** Wraps at spaces, and breaks a word that is longer than a row. */
export function heightOf(message) {
  const rowsOf = (line) => line.match(/\S.{0,39}(?= |$)|\S{40}/gu)?.length ?? 1;
  const lines = linesOf(message).filter((line) => !/^“I edge along.*”$/.test(line));
  return lines.reduce((total, line) => total + rowsOf(line), 0);
}
