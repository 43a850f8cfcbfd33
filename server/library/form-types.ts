import type { FormFields } from "../protocol/result-fields.ts";
import type { Absent, AskOptions, CommonResult, Offered, OptionValue, Scalar, UnansweredStatus } from "./types.ts";

/** By an earlier question's id: the answer, or one of the answers, that it must have. */
export type When = { readonly [id: string]: Scalar | readonly Scalar[] };

/** A message refuses the answer, and shows at its field. `false` refuses it with no reason. */
type Verdict = string | boolean | undefined;

interface Asked<Value> {
  question: string;
  /** A short tag beside the question. */
  header?: string;
  /** Markdown under the question. */
  description?: string;
  /** Default true, unless there is an `assumption`. */
  required?: boolean;
  /** What the script goes with, in words. The person can confirm it instead of answering. */
  assumption?: string;
  /** Shows the question only while earlier answers match. */
  when?: When;
  /** Runs in the script when the person sends. `values` holds the other answers that are known by then. */
  validate?(value: Value, values: Readonly<Record<string, unknown>>): Verdict | Promise<Verdict>;
}

interface Typed<Value, Bound> extends Asked<Value> {
  options?: undefined;
  placeholder?: string;
  /** For text, a bound of its length. */
  min?: Bound;
  max?: Bound;
}

export interface TextQuestion extends Typed<string, number> {
  type?: "text";
  initial?: string;
}

export interface SecretQuestion extends Typed<string, number> {
  type: "secret";
  initial?: undefined;
  assumption?: undefined;
}

export interface NumberQuestion extends Typed<number, number> {
  type: "number";
  initial?: number;
  /** The id of a number that this one must exceed. */
  after?: string;
}

/** Dates are `YYYY-MM-DD`. A bound or an initial date may also be `today` or `tomorrow`. */
export interface DateQuestion extends Typed<string, string> {
  type: "date";
  initial?: string;
  /** The id of a date that this one must follow. */
  after?: string;
}

export interface YesNoQuestion extends Asked<boolean> {
  type: "yes_no";
  options?: undefined;
  initial?: boolean;
}

interface Listed<Value> extends Asked<Value> {
  options: readonly Offered<{ when?: When }>[];
  /** Adds a free-text option. Default false. */
  allow_other?: boolean;
}

export interface ChoiceQuestion extends Listed<Scalar> {
  type?: "choice";
  initial?: Scalar;
}

export interface MultiChoiceQuestion extends Listed<Scalar[]> {
  type: "multi_choice";
  initial?: readonly Scalar[];
  min?: number;
  max?: number;
}

type TypedQuestion = TextQuestion | SecretQuestion | NumberQuestion | DateQuestion;

export type Question = { id: string } & (TypedQuestion | YesNoQuestion | ChoiceQuestion | MultiChoiceQuestion);

export interface AskFormArguments<Questions extends readonly Question[] = readonly Question[]> {
  title?: string;
  /** Markdown under the title. */
  description?: string;
  questions: Questions;
  project_directory?: string;
}

type Picked<Q> = Q extends { options: readonly (infer Each)[] } ? OptionValue<Each, Q> : string;

type ValueOf<Q> = Q extends { type: "multi_choice" }
  ? Picked<Q>[]
  : Q extends { type: "yes_no" }
    ? boolean
    : Q extends { type: "number" }
      ? number
      : Picked<Q>;

/** A question is hidden by its own `when`, or when all of its options are. */
type MayBeHidden<Q> = "when" extends keyof Q ? true : Q extends { options: readonly { when: object }[] } ? true : false;

/** With no ticks, a list is empty rather than missing. */
type MayBeBlank<Q> = Q extends { type: "multi_choice" }
  ? false
  : "required" extends keyof Q
    ? false extends Q["required"]
      ? true
      : false
    : false;

/** A confirmed assumption gives no value unless it reads as the question's type. */
type MayBeAssumed<Q> = "assumption" extends keyof Q ? true : false;

type MayBeMissing<Q> = true extends MayBeHidden<Q> | MayBeBlank<Q> | MayBeAssumed<Q> ? true : false;

type Flat<T> = { [Name in keyof T]: T[Name] } & {};

/** The answers by question id. */
export type Values<Questions extends readonly Question[]> = Flat<
  { [Q in Questions[number] as MayBeMissing<Q> extends true ? never : Q["id"]]: ValueOf<Q> } & {
    [Q in Questions[number] as MayBeMissing<Q> extends true ? Q["id"] : never]?: ValueOf<Q>;
  }
>;

type Outcome<Answer> = CommonResult &
  Pick<FormFields, "answers"> &
  (({ status: "answered" } & Answer) | ({ status: UnansweredStatus } & Absent<Answer>));

export type AskFormResult<Questions extends readonly Question[] = readonly Question[]> = Outcome<{
  values: Values<Questions>;
}>;

export interface AskFormOptions extends Pick<AskOptions, "signal" | "useInitial"> {
  /** Answers that the script already has, such as its flags, by question id. They are checked and not asked. */
  given?: object;
}

type Alone<Q> = Q & {
  id?: string;
  title?: string;
  when?: undefined;
  assumption?: undefined;
  project_directory?: string;
};

export type AskTextArguments = Alone<TextQuestion | SecretQuestion | DateQuestion>;

export type AskConfirmArguments = Alone<Omit<YesNoQuestion, "type" | "required">>;

export type AskTextResult<IsRequired = true> = Outcome<{
  value: IsRequired extends true ? string : string | undefined;
}>;

export type AskConfirmResult = Outcome<{ value: boolean }>;
