import { expect, test } from "vitest";
import { dateReadings } from "./read-date.ts";
import { numberReadings } from "./read-number.ts";

const WEDNESDAY = "2027-01-13";

test.each([
  ["next Friday", ["2027-01-22"]],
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
  expect(dateReadings(text, WEDNESDAY)).toEqual(readings);
});

test.each([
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
