/** The keys of the English messages, each with any text: a key that French lacks is a type error. */
export type Translation<Messages> = {
  [Key in keyof Messages]: Messages[Key] extends string ? string : Translation<Messages[Key]>;
};
