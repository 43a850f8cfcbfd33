import { expect, test } from "vitest";
import { dateReadings } from "./read-date.ts";
import { numberFault, numberReadings } from "./read-number.ts";

const WEDNESDAY = "2027-01-13";

test.each([
  ["next Friday", ["2027-01-22"]],
  ["last Friday", ["2027-01-08"]],
  ["Monday last week", ["2027-01-04"]],
  ["Monday this week", ["2027-01-11"]],
  ["Sunday next week", ["2027-01-24"]],
  ["3 days ago", ["2027-01-10"]],
  ["yesterday", ["2027-01-12"]],
  ["15/06/85", ["1985-06-15"]],
  ["15 June 85", ["1985-06-15"]],
  ["15/06/60", ["2060-06-15", "1960-06-15"]],
  ["29 Feb", ["2028-02-29"]],
  ["二〇二七年九月十二日", ["2027-09-12"]],
  ["9月12日", ["2027-09-12"]],
  ["Friday", ["2027-01-15"]],
  [" tomorrow ", ["2027-01-14"]],
  ["day after tomorrow", ["2027-01-15"]],
  ["in 2 weeks", ["2027-01-27"]],
  ["12 Sep 2027", ["2027-09-12"]],
  ["September 12th, 2027", ["2027-09-12"]],
  ["Sunday, 12 September 2027", ["2027-09-12"]],
  ["12-Sep-2027", ["2027-09-12"]],
  ["2027-9-12", ["2027-09-12"]],
  ["２０２７年９月１２日", ["2027-09-12"]],
  ["25.12.2027", ["2027-12-25"]],
  ["04/04/2027", ["2027-04-04"]],
  ["03/04/2027", ["2027-04-03", "2027-03-04"]],
  ["3/4", ["2027-04-03", "2027-03-04"]],
  ["Monday 12 Sep 2027", []],
  ["31 Feb 2027", []],
  ["2027-02-30", []],
  ["March", []],
  ["Friday or Monday", []],
  ["not tomorrow", []],
  ["12", []],
])("the date %j reads as %j", (text, readings) => {
  expect(dateReadings(text, { today: WEDNESDAY })).toEqual(readings);
});

test.each([
  ["15 June", { min: "2029-01-01" }, ["2029-06-15"]],
  ["15/06", { min: "2020-01-01", max: "2020-12-31" }, ["2020-06-15"]],
  ["15 December", { min: "2026-06-01", max: "2027-05-31" }, ["2026-12-15"]],
  ["15 June", { max: WEDNESDAY }, ["2026-06-15"]],
  ["15/06/45", { max: WEDNESDAY }, ["1945-06-15"]],
  ["15/06/85", { min: WEDNESDAY }, ["2085-06-15"]],
  ["Friday", { max: WEDNESDAY }, ["2027-01-08"]],
])("the date %j within %j reads as %j", (text, bounds, readings) => {
  expect(dateReadings(text, { today: WEDNESDAY, ...bounds })).toEqual(readings);
});

test.each([
  ["१२३", [123]],
  ["๔๒", [42]],
  ["\u200f٣٫١٤٠", [3.14]],
  ["١٬٥٠٠", [1500]],
  ["ー１。５", [-1.5]],
  ["二十五", [25]],
  ["3万5千", [35_000]],
  ["一万五", []],
  ["1.5万", []],
  ["10²", []],
  ["9007199254740991", [9_007_199_254_740_991]],
  ["1,5", [1.5]],
  [" 1 500 ", [1500]],
  ["1\u202f500,25", [1500.25]],
  ["1,500.25", [1500.25]],
  ["1.500,25", [1500.25]],
  ["1,500,000", [1_500_000]],
  ["12,34,567", [1_234_567]],
  ["1'500", [1500]],
  ["−2.5", [-2.5]],
  ["１２", [12]],
  ["0,125", [0.125]],
  ["4.125", [4.125]],
  ["1,500", [1500, 1.5]],
  ["1.500", [1.5, 1500]],
  ["1 5", []],
  ["1,2,3", []],
  ["١٢", [12]],
  ["12345678901234567e1", []],
  ["0x10", []],
  ["12 kg", []],
  ["-", []],
  ["9007199254740993", []],
])("the number %j reads as %j", (text, readings) => {
  expect(numberReadings(text, false)).toEqual(readings);
});

test("where the comma is the decimal mark, 4.125 is unclear too", () => {
  expect(numberReadings("4.125", true)).toEqual([4.125, 4125]);
});

test("a number that is too long to send exactly says so", () => {
  expect(numberFault("1234567890123456789")).toContain("19 digits");
});
