import { EXTENSION_NAME, Extension } from '../../../arrow/extension.ts';
import { withMetadata } from '../../../arrow/fields.ts';
import { type Node, withNodes } from './nodes.ts';

export const SPARK_SCHEMA_KEY = 'org.apache.spark.sql.parquet.row.metadata';

/** Spark 4.0 does not annotate a Variant's group. Only its own schema, in JSON, says which they are. */
export function markSparkVariants(nodes: readonly Node[], sparkSchema: string | undefined): readonly Node[] {
  if (!sparkSchema?.includes('"variant"')) return nodes;
  try {
    return markFields(nodes, JSON.parse(sparkSchema));
  } catch {
    // The stored types are enough to read the file.
    return nodes;
  }
}

type SparkType =
  string | { fields?: { name: string; type: SparkType }[]; elementType?: SparkType; valueType?: SparkType };

function markFields(nodes: readonly Node[], struct: SparkType): Node[] {
  const types = new Map(typeof struct === 'string' ? [] : struct.fields?.map(({ name, type }) => [name, type]));
  return nodes.map((node) => mark(node, types.get(node.field.name)));
}

function mark(node: Node, spark: SparkType | undefined): Node {
  if (node.kind === 'leaf' || !spark) return node;
  if (typeof spark === 'string') {
    if (spark !== 'variant' || !node.children.some(({ field }) => field.name === 'metadata')) return node;
    return { ...node, field: withMetadata(node.field, EXTENSION_NAME, Extension.variant) };
  }
  if (node.kind === 'struct') return withNodes(node, markFields(node.children, spark));
  const item = spark.valueType ? { fields: [{ name: 'value', type: spark.valueType }] } : spark.elementType;
  return withNodes(node, [mark(node.children[0], item)]);
}
