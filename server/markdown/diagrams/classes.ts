// The drawing library takes a member's first word for its type, so it draws `db: Pool` as `Pool: db:`. It also takes
// any star for the mark of an abstract method, leaves generics in their tildes, and draws `Repo~T~` apart from `Repo`.

import { asOneWord } from "./labels.ts";
import { NO_HEAD } from "./markers.ts";

const VISIBILITY = /^([-+#~]?)\s*(.*)$/;
/** `$` marks what is static and `*` what is abstract, after the brackets or after the type. */
const METHOD = /^([^(:]+)\((.*)\)([$*]?)\s*(?::|->)?\s*(.*?)([$*]?)$/;
const ATTRIBUTE = /^(.*?)([$*]?)$/;
const GENERIC = /(?<=\w)~(?=\w).*~/;
const GENERIC_CLASS = /^class\s+(\w+)(~\S+~)/;
const CLASS_NAME = /(?<!\S)(\w+)(?:~\S+~)?(?![^\s{])/g;
const OWNED_MEMBER = /^([^\s:]+\s*:\s*)(.+)$/;
const PLAIN_LINK = /^([^:]+\s--\s[^:]+)(?::(.*))?$/;

/** `Map~K, List~V~~` is Mermaid's spelling of `Map<K, List<V>>`. */
function withAngles(text: string): string {
  return text.replace(GENERIC, (generic) => generic.replace(/~(?=\w)/g, "<").replaceAll("~", ">"));
}

const asWritten = (text: string) => asOneWord(withAngles(text));

/** A class's attribute or method, in the form that the library draws as it was written. */
function respellMember(member: string): string {
  if (member.startsWith("<<")) return member;
  const [, visibility, rest = ""] = VISIBILITY.exec(member) ?? [];
  const [, name, parameters = "", mark, type = "", lateMark] = METHOD.exec(rest) ?? [];
  if (name) return `${visibility}${asWritten(name)}${mark || lateMark}(${asWritten(parameters)}) ${asWritten(type)}`;
  const [, attribute = "", attributeMark] = ATTRIBUTE.exec(rest) ?? [];
  return `${visibility}${asWritten(attribute)}${attributeMark}`;
}

function markPlainLink(line: string): string {
  return line.replace(PLAIN_LINK, (_line, link, label = "") => `${link} : ${label.trim()}${NO_HEAD}`);
}

/** Gives what respells each of a class diagram's statements, when called with them in order. */
export function classSpeller(statements: string[]): (line: string) => string {
  const generics = new Map<string, string>();
  for (const statement of statements) {
    const [, name, parameters] = GENERIC_CLASS.exec(statement) ?? [];
    if (name) generics.set(name, name + parameters);
  }
  const withFullNames = (text: string) =>
    text.replace(CLASS_NAME, (written, name) => withAngles(generics.get(name) ?? written));
  let isInClass = false;
  return (line) => {
    if (line === "}") isInClass = false;
    if (isInClass) return respellMember(line);
    isInClass = /^class\s.*\{$/.test(line);
    const named = line.replace(/^[^:]+/, withFullNames);
    const [, owner, member = ""] = OWNED_MEMBER.exec(named) ?? [];
    return owner ? owner + respellMember(member) : markPlainLink(named);
  };
}
