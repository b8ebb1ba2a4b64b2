import { join } from "node:path";
import type { Quality, Recording } from "../../../protocol/recording.ts";
import { ManuscriptError } from "../../manuscripts/manuscript.ts";
import type { Services } from "../../core/services.ts";
import { encode, grabFirstFrame, hasFfmpeg, probe } from "./ffmpeg.ts";
import { inWorkFolder } from "./work-folder.ts";
import { digestOfFile, storeBytes, storeFile } from "./pieces.ts";
import { describeReadyMp4 } from "./ready-mp4.ts";

type Converted = Omit<Recording, "subtitles">;
type Facts = Pick<Recording, "kind" | "seconds">;

const EXTENSIONS = { video: "mp4", audio: "m4a" };
const POSTER_WIDTH = 360;

export interface Converter {
  warnings: string[];
  describe(path: string): Promise<Facts>;
  convert(
    path: string,
    facts: Facts,
    onShare: (done: number) => void,
  ): Promise<Converted>;
}

function withoutFfmpeg({ media }: Services): Converter {
  return {
    warnings: [
      "ffmpeg is not on PATH, so the files were stored as they are, with no data-saver size and no posters.",
    ],
    async describe(path) {
      const facts = await describeReadyMp4(path);
      if (facts) return facts;
      throw new ManuscriptError(
        "refused",
        "It is not a whole MP4 with H.264 and AAC, so it needs ffmpeg, which is not on PATH. Install ffmpeg and import again.",
      );
    },
    async convert(path, facts) {
      const file = await storeFile(media, path, EXTENSIONS[facts.kind]);
      return { ...facts, normal: file, saver: file };
    },
  };
}

async function transcode(
  { media }: Services,
  path: string,
  folder: string,
  { kind, seconds }: Facts,
  onShare: (done: number) => void,
): Promise<Converted> {
  const output = (quality: Quality) =>
    join(folder, `${quality}.${EXTENSIONS[kind]}`);
  async function make(quality: Quality, shareBefore: number) {
    await encode(path, output(quality), kind, quality, (done) =>
      onShare(shareBefore + Math.min(1, done / (seconds || Infinity)) / 2),
    );
    return storeFile(media, output(quality), EXTENSIONS[kind]);
  }
  async function makePoster() {
    const frame = join(folder, "frame.png");
    await grabFirstFrame(output("normal"), frame);
    const { default: sharp } = await import("sharp");
    const image = sharp(frame).resize({
      width: POSTER_WIDTH,
      withoutEnlargement: true,
    });
    return storeBytes(
      media,
      await image.webp({ quality: 55 }).toBuffer(),
      "webp",
    );
  }
  const normal = await make("normal", 0);
  const saver = await make("saver", 0.5);
  return {
    ...(await probe(output("normal"))),
    normal,
    saver: saver.bytes < normal.bytes ? saver : normal,
    poster: kind === "video" ? await makePoster() : undefined,
  };
}

/** A note of each finished file lies beside the media, so a stopped import goes on where it was. */
export function openConverter(services: Services): Converter {
  if (!hasFfmpeg()) return withoutFfmpeg(services);
  return {
    warnings: [],
    describe: probe,
    async convert(path, facts, onShare) {
      const note = `converted-${await digestOfFile(path)}.json`;
      const earlier = await services.media.get(note);
      if (earlier) return JSON.parse(earlier.toString()) as Converted;
      const converted = await inWorkFolder((folder) =>
        transcode(services, path, folder, facts, onShare),
      );
      await services.media.put(note, Buffer.from(JSON.stringify(converted)));
      return converted;
    },
  };
}
