/** Each message in ICU syntax, in English and then in Simplified Chinese. Write apostrophes as ’: ICU quotes with '. */
export type Messages = Record<string, readonly [english: string, chinese: string]>;
