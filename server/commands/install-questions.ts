import { homeFolder } from "../home/paths.ts";
import type { Feature } from "../hosts/shared/setup.ts";
import { ClientFiles } from "../install/client-files.ts";
import type { Client } from "../install/clients.ts";
import { PURPOSES } from "../install/outcome.ts";
import { planInstall } from "../install/plan.ts";
import { askQuestions } from "../library/form.ts";

const RECOMMENDED: Feature[] = ["prompts", "turns"];

function installedFeatures(client: Client): Feature[] {
  try {
    return planInstall(new ClientFiles(client), []).features;
  } catch {
    // Installing reports the fault, if the person picks this client.
    return [];
  }
}

function featureQuestion({ client, installed }: { client: Client; installed: Feature[] }) {
  const { name, label, features = [] } = client;
  return {
    id: name,
    question: `In ${label}, set popask up to`,
    type: "multi_choice",
    required: false,
    when: { clients: name },
    options: features.map((value) => ({ value, label: PURPOSES[value], recommended: RECOMMENDED.includes(value) })),
    initial: features.filter((feature) => [...RECOMMENDED, ...installed].includes(feature)),
  };
}

/** The clients that the person picks, each with the features to add and to take out. */
export async function askWhatToSetUp(found: Client[]) {
  const offers = found.map((client) => ({ client, installed: installedFeatures(client) }));
  const clients = {
    id: "clients",
    question: "Add popask to",
    type: "multi_choice",
    options: found.map(({ name, label }) => ({ label, value: name })),
    initial: found.map(({ name }) => name),
  };
  const features = offers.filter(({ client }) => client.features).map(featureQuestion);
  // The answer is no decision of whatever project the command was run in.
  const form = { title: "Set up popask", questions: [clients, ...features], project_directory: homeFolder() };
  const { values = {} } = await askQuestions(form, { name: "popask install" });
  const isTicked = (id: string, value: string) => [values[id]].flat().includes(value);
  return offers.flatMap(({ client, installed }) => {
    const ticked = (client.features ?? []).filter((feature) => isTicked(client.name, feature));
    // Asking again for what is there would reset a matcher that the person has narrowed.
    const asked = ticked.filter((feature) => !installed.includes(feature));
    const dropped = installed.filter((feature) => !ticked.includes(feature));
    return isTicked("clients", client.name) ? { client, asked, dropped } : [];
  });
}
