import * as z from "zod";

export type PlainSchema = {
  type?: string;
  description?: string;
  enum?: string[];
  properties?: Record<string, PlainSchema>;
  required?: string[];
  items?: PlainSchema;
  anyOf?: PlainSchema[];
};

type Generated = Omit<PlainSchema, "type"> & { type?: string | string[] };

function simplify({ type, description, enum: values, properties, required, items, anyOf }: Generated): PlainSchema {
  const entries = properties && Object.entries(properties).map(([name, schema]) => [name, simplify(schema)]);
  return {
    type: Array.isArray(type) ? undefined : type,
    anyOf: Array.isArray(type) ? type.map((each) => ({ type: each })) : anyOf?.map(simplify),
    enum: values,
    description,
    properties: entries && Object.fromEntries(entries),
    required,
    items: items && simplify(items),
  };
}

/** JSON Schema that every client takes: no references, type arrays or bounds, and unknown keys allowed. */
export function plainSchema(schema: z.ZodType): PlainSchema {
  return simplify(z.toJSONSchema(schema, { io: "input" }) as Generated);
}
