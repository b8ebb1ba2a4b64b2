import { crc32, inflateRawSync } from "node:zlib";
import {
  MAX_ENTRIES,
  MAX_TEXT_BYTES,
  MAX_UNPACKED_BYTES,
  megabytes,
} from "./limits.ts";
import { ManuscriptError } from "./manuscript.ts";

/** A zip file whose entries are unpacked only when asked for. */
export interface Archive {
  names: string[];
  has(name: string): boolean;
  read(name: string): Uint8Array | undefined;
}

interface Entry {
  name: string;
  encrypted: boolean;
  method: number;
  checksum: number;
  packedSize: number;
  size: number;
  offset: number;
}

const END_SIGNATURE = Buffer.from("PK\x05\x06", "latin1");
const ENTRY_SIGNATURE = 0x02014b50;
const IN_ZIP64_RECORD = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0xff) < 9;
}

export function openArchive(bytes: Buffer): Archive {
  const entries = listEntries(bytes);
  const unpacked = entries.reduce((sum, entry) => sum + entry.size, 0);
  if (unpacked > MAX_UNPACKED_BYTES) {
    throw new ManuscriptError(
      `The archive unpacks to ${megabytes(unpacked)}; the limit is ${megabytes(MAX_UNPACKED_BYTES)}.`,
    );
  }
  const exact = new Map(entries.map((entry) => [entry.name, entry]));
  const loose = new Map(entries.map((entry) => [looseName(entry.name), entry]));
  const find = (name: string) => exact.get(name) ?? loose.get(looseName(name));
  return {
    names: [...exact.keys()],
    has: (name) => find(name) !== undefined,
    read(name) {
      const entry = find(name);
      return entry && unpack(bytes, entry);
    },
  };
}

export function archiveOf(files: Map<string, Uint8Array>): Archive {
  return {
    names: [...files.keys()],
    has: (name) => files.has(name),
    read: (name) => files.get(name),
  };
}

export function decodePercents(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Books made on Windows and macOS link to files in another case or Unicode form. */
function looseName(name: string): string {
  return decodePercents(name).normalize("NFC").toLowerCase();
}

function listEntries(bytes: Buffer): Entry[] {
  const end = bytes.lastIndexOf(END_SIGNATURE);
  if (end < 0 || end + 22 > bytes.length) {
    throw new ManuscriptError(
      "The zip archive is truncated: its end is missing. Copy or download it again.",
    );
  }
  try {
    return readDirectory(bytes, end);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new ManuscriptError(
      "The zip archive is damaged: its list of files cannot be read.",
    );
  }
}

function readDirectory(bytes: Buffer, end: number): Entry[] {
  const long = (at: number) => Number(bytes.readBigUInt64LE(at));
  let count = bytes.readUInt16LE(end + 10);
  let at = bytes.readUInt32LE(end + 16);
  if (at === IN_ZIP64_RECORD) {
    const record = long(end - 12);
    count = long(record + 32);
    at = long(record + 48);
  }
  if (count > MAX_ENTRIES) {
    throw new ManuscriptError(
      `The archive has ${count} entries; the limit is ${MAX_ENTRIES}.`,
    );
  }
  return Array.from({ length: count }, () => {
    if (bytes.readUInt32LE(at) !== ENTRY_SIGNATURE) throw new RangeError();
    const nameEnd = at + 46 + bytes.readUInt16LE(at + 28);
    const extraEnd = nameEnd + bytes.readUInt16LE(at + 30);
    let zip64 = nameEnd;
    while (zip64 < extraEnd && bytes.readUInt16LE(zip64) !== 1) {
      zip64 += 4 + bytes.readUInt16LE(zip64 + 2);
    }
    let wideFields = 0;
    const field = (offset: number) => {
      const value = bytes.readUInt32LE(at + offset);
      return value === IN_ZIP64_RECORD
        ? long(zip64 + 4 + 8 * wideFields++)
        : value;
    };
    const entry = {
      // EPUB names are UTF-8 even when the zip tool did not flag them so.
      name: bytes.toString("utf8", at + 46, nameEnd).replaceAll("\\", "/"),
      encrypted: (bytes.readUInt16LE(at + 8) & 1) === 1,
      method: bytes.readUInt16LE(at + 10),
      checksum: bytes.readUInt32LE(at + 16),
      size: field(24),
      packedSize: field(20),
      offset: field(42),
    };
    at = extraEnd + bytes.readUInt16LE(at + 32);
    return entry;
  });
}

function unpack(bytes: Buffer, entry: Entry): Uint8Array {
  const { name, offset, method, size } = entry;
  if (entry.encrypted) {
    throw new ManuscriptError("The zip archive is protected by a password.");
  }
  if (method !== STORED && method !== DEFLATED) {
    throw new ManuscriptError(
      `${name} is packed with zip method ${method}; only Deflate is read.`,
    );
  }
  if (size > MAX_TEXT_BYTES) {
    throw new ManuscriptError(
      `${name} unpacks to ${megabytes(size)}; the limit for one entry is ${megabytes(MAX_TEXT_BYTES)}.`,
    );
  }
  try {
    const start =
      offset +
      30 +
      bytes.readUInt16LE(offset + 26) +
      bytes.readUInt16LE(offset + 28);
    const packed = bytes.subarray(start, start + entry.packedSize);
    // The cap holds an entry to the size that the limits were checked against.
    const data =
      method === STORED
        ? packed
        : inflateRawSync(packed, { maxOutputLength: size + 1 });
    if (data.length !== size || crc32(data) !== entry.checksum) {
      throw new Error("Wrong size or checksum");
    }
    return data;
  } catch (cause) {
    throw new ManuscriptError(
      `The zip archive is damaged: ${name} cannot be unpacked.`,
      { cause },
    );
  }
}
