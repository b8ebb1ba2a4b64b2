import type { Contents } from "../dividing/contents.ts";
import { allNamed } from "../markup/dom.ts";
import type { Flow } from "../markup/flow.ts";
import type { PackageFile } from "./package-file.ts";

const imagesOf = ({ manifest }: PackageFile) =>
  manifest.filter((item) => item.mediaType.startsWith("image/"));

export function declaredCover(book: PackageFile): string | undefined {
  const images = imagesOf(book);
  const named = allNamed(book.root, "meta").find(
    ({ attribs }) => attribs.name === "cover",
  )?.attribs.content;
  const declared =
    images.find((item) => item.properties.includes("cover-image")) ??
    images.find(
      (item) => named && (item.id === named || item.path.endsWith(named)),
    );
  return declared?.path;
}

export function likelyCover(
  book: PackageFile,
  { landmarks }: Contents,
  flow: Flow,
): string | undefined {
  const page = landmarks.find(({ type }) => type === "cover")?.link ?? "";
  const shown = flow.pieces[flow.positions.get(page) ?? -1]?.block;
  if (shown?.type === "image") return shown.file;
  return imagesOf(book).find((item) => /(^|[/_-])cover[^/]*$/i.test(item.path))
    ?.path;
}
