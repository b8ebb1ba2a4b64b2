interface PushWords {
  newChapters(count: number): string;
  newsIn(books: number): string;
  reply: string;
  support: string;
  ticket: string;
}

function russian(
  count: number,
  one: string,
  few: string,
  many: string,
): string {
  const form = new Intl.PluralRules("ru").select(count);
  return `${count} ${form === "one" ? one : form === "few" ? few : many}`;
}

const ENGLISH: PushWords = {
  newChapters: (count) =>
    count === 1 ? "New chapter" : `${count} new chapters`,
  newsIn: (books) => `New chapters in ${books} of your books`,
  reply: "A reply to your comment",
  support: "Support has answered",
  ticket: "Your free ticket is ready",
};

const WORDS = new Map<string, PushWords>([
  [
    "ru",
    {
      newChapters: (count) =>
        count === 1
          ? "Новая глава"
          : russian(count, "новая глава", "новые главы", "новых глав"),
      newsIn: (books) =>
        `Новые главы в ${russian(books, "книге", "книгах", "книгах")}`,
      reply: "Ответ на ваш комментарий",
      support: "Поддержка ответила",
      ticket: "Ваш бесплатный билет готов",
    },
  ],
  [
    "zh",
    {
      newChapters: (count) => `更新了 ${count} 章`,
      newsIn: (books) => `书架上有 ${books} 本书更新了`,
      reply: "有人回复了你的评论",
      support: "客服已回复",
      ticket: "你的免费阅读券已就绪",
    },
  ],
  [
    "pt",
    {
      newChapters: (count) =>
        count === 1 ? "Novo capítulo" : `${count} novos capítulos`,
      newsIn: (books) => `Novos capítulos em ${books} dos seus livros`,
      reply: "Responderam ao seu comentário",
      support: "O suporte respondeu",
      ticket: "Seu bilhete grátis está pronto",
    },
  ],
]);

export function pushWords(language: string): PushWords {
  return WORDS.get(language.slice(0, 2)) ?? ENGLISH;
}
