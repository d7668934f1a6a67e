/** Makes unbreakable the spaces that French puts before `: ; ? ! %` and inside guillemets, so messages use plain ones. */
export function withFrenchSpacing<Messages extends object>(messages: Messages): Messages {
  const spaced = JSON.stringify(messages).replace(/ (?=[:;?!%»])|(?<=«) /g, "\u00a0");
  return JSON.parse(spaced) as Messages;
}
