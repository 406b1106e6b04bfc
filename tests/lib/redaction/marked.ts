/** In a sample, each secret stands between « and ». */
export const MARKED = /«([^»]*)»/g;

/** The sample's secrets of which six characters in a row are left in `shown`, other than by chance in `frame`. */
export function survivors(sample, shown, frame = "") {
  const around = sample.replace(MARKED, "") + frame;
  const pieces = (secret) =>
    Array.from({ length: Math.max(1, secret.length - 5) }, (_, at) => secret.slice(at, at + 6));
  return Array.from(sample.matchAll(MARKED), ([, secret]) => secret).filter((secret) =>
    [secret, ...pieces(secret)].some((piece) => shown.includes(piece) && !around.includes(piece)),
  );
}
