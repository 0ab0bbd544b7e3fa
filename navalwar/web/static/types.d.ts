// What the server sends and takes. See views.py, scenes.py, catalogue.py and asked.py.

import type { Drawing, PackedState, Wind } from "./drawing.js";

export type Edge = "north" | "east" | "south" | "west";
export interface Objective { text: string; by: Edge | null; side: string }
export interface Scene {
  drawing: Drawing;
  title: string;
  description: string;
  game: string;
  credit: string;
  houseRules: string[];
  options: [string, unknown][];
  turnLimit: number;
  terrain: number;
  rules: [id: string, cited: string, words: string, source: string][];
  objectives: Objective[];
  victory: string[];
  standIns: string[];
  unhonoured: string[];
}
export interface SeatScene extends Scene { commanders: string[]; knownDice: boolean; yours: string[] }

export interface BattleEvent {
  turn: number;
  kind: string;
  rule: string;
  text: string;
  dice: number[];
  modifiers: string[];
  side: string | null;
  piece: string | null;
  target: string | null;
}
export interface Offer {
  text: string;
  actors: string[];
  places: [name: string, x: number, y: number, heading: number][];
  picks: string[];
  /** Whether it attacks now. If not, `attack` and `target` are what it sets up. */
  strikes: boolean;
  attack: string | null;
  target: string | null;
  warning: string | null;
  gain: number;
  risk: number;
  odds?: string[];
  figures?: string;
}
export interface Question { side: string; kind: string; rule: string; pieces: string[]; ready: string[]; choices: Offer[] }
export interface Choice {
  index?: number;
  aim?: { piece: string; x: number; y: number; heading?: number };
  target?: string;
  hint?: boolean;
  figures?: string;
}
export interface Signal {
  do: "hold" | "steer" | "engage" | "escort" | "leave";
  to?: [number, number] | null;
  target?: string | null;
  by?: string | null;
  range?: number | null;
  until?: string | null;
}
export interface Squadron { name: string; pieces: string[]; orders: Signal[] }
export interface Profile { speed: number; weapons: { kind: string; reach: number; bearing: number; spread: number }[] }
export interface View {
  version: number;
  position: string;
  undone: number;
  continues: boolean;
  first: number;
  events: BattleEvent[];
  changes: [name: string, state: PackedState][];
  pieces: PackedState[];
  terrain: number;
  turn: number;
  wind: Wind;
  objectives: ("met" | "open" | "failed")[];
  outcome: { text: string; winner: string | null } | null;
  deciding: string | null;
  thinking: boolean;
  side: string | null;
  handed: string | null;
  seen: number;
  undo: boolean;
  squadrons: { ours: Squadron[]; theirs: Squadron[] } | null;
  question: Question | null;
  fault: string | null;
}

export type Value = boolean | number | string;
export interface GameOption { name: string; default: Value; help: string; choices: Value[] }
export type Sides = [name: string, ships: number][];
export interface Listing {
  games: { name: string; title: string; period: string; credit: string; geometry: string; options: GameOption[] }[];
  houseRules: { name: string; title: string; options: GameOption[] }[];
  scenarios: { name: string; title: string; description: string; game: string | null; sides: Sides }[];
  captains: string[];
}
export interface KeptBattle {
  id: number;
  title: string;
  game: string;
  commanders: [side: string, who: string][];
  turn: number;
  outcome: string | null;
  deciding: string | null;
  changed: number;
  yours: boolean;
  seats: { token: string; sides: string[] }[];
}
