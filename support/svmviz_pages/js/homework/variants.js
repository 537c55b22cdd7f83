// Finds the questions of an ID, in what homework/handout.py put in the page.
import { digitValue } from "../numbers.js";

const { homework, rounds: hashRounds, variants } = document.querySelector("[data-homework]").dataset;
export const HOMEWORK_CODE = homework;

// As `plain_id` in homework/roster.py.
export function plainId(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, digitValue)
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "");
  return text.replace(/^0+(?=\d+$)/, "");
}

// The HTML of the questions, or undefined if the ID is not in the class.
export async function questionsOfId(id) {
  const packed = new Blob([Uint8Array.from(atob(variants), (byte) => byte.charCodeAt(0))]);
  const all = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json();
  return all[await tagOfId(id)];
}

async function tagOfId(id) {
  const bytes = (text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey("raw", bytes(plainId(id)), "PBKDF2", false, ["deriveBits"]);
  const recipe = { name: "PBKDF2", hash: "SHA-256", salt: bytes(homework), iterations: Number(hashRounds) };
  const tag = new Uint8Array(await crypto.subtle.deriveBits(recipe, key, 64));
  return [...tag].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
