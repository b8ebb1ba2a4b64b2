import { open } from "node:fs/promises";
import type { Recording } from "../../../protocol/recording.ts";

const HEADER_BYTES = 8;
const LARGEST_INDEX_BYTES = 32 * 1024 * 1024;
const TRACK_FORMATS = ["trak", "mdia", "minf", "stbl", "stsd"];

function boxesIn(bytes: Buffer, type: string): Buffer[] {
  const found: Buffer[] = [];
  for (let at = 0; at + HEADER_BYTES <= bytes.length;) {
    const size = bytes.readUInt32BE(at);
    if (size < HEADER_BYTES) break;
    if (bytes.toString("latin1", at + 4, at + 8) === type)
      found.push(bytes.subarray(at + HEADER_BYTES, at + size));
    at += size;
  }
  return found;
}

/** The file's index, if the file is whole. */
async function readIndex(path: string): Promise<Buffer | undefined> {
  const file = await open(path);
  try {
    const { size: total } = await file.stat();
    let index: Buffer | undefined;
    let at = 0;
    while (at < total) {
      const { buffer: head } = await file.read(Buffer.alloc(16), 0, 16, at);
      const short = head.readUInt32BE(0);
      const size = short === 1 ? Number(head.readBigUInt64BE(8)) : short;
      if (size < HEADER_BYTES) return undefined;
      if (
        head.toString("latin1", 4, 8) === "moov" &&
        size <= LARGEST_INDEX_BYTES
      ) {
        index = Buffer.alloc(size - HEADER_BYTES);
        await file.read(index, 0, index.length, at + HEADER_BYTES);
      }
      at += size;
    }
    return at === total ? index : undefined;
  } finally {
    await file.close();
  }
}

/** Describes an H.264 and AAC file, which plays as it is. Any other needs ffmpeg. */
export async function describeReadyMp4(
  path: string,
): Promise<Pick<Recording, "kind" | "seconds"> | undefined> {
  const index = await readIndex(path);
  const [header] = index ? boxesIn(index, "mvhd") : [];
  if (!index || !header || header.length < 32) return undefined;
  const seconds =
    header[0] === 1
      ? Number(header.readBigUInt64BE(24)) / header.readUInt32BE(20)
      : header.readUInt32BE(16) / header.readUInt32BE(12);
  const formats = TRACK_FORMATS.reduce(
    (boxes, type) => boxes.flatMap((box) => boxesIn(box, type)),
    [index],
  ).map((box) => box.toString("latin1", 12, 16));
  const plays =
    formats.length > 0 &&
    formats.every((format) => /^(avc1|mp4a)$/.test(format));
  if (!plays || !Number.isFinite(seconds) || seconds <= 0) return undefined;
  return { kind: formats.includes("avc1") ? "video" : "audio", seconds };
}
