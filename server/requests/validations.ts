import { InputError } from "../protocol/errors.ts";
import { SECOND } from "../protocol/limits.ts";
import type { Agent } from "../protocol/records.ts";
import { type Objections, VALIDATE_WITHIN, type Validation } from "../protocol/validation.ts";
import type { Needs } from "./services.ts";

/** The script gives up on a slow check by itself, unless it is stuck. */
const REPLY_WITHIN = (VALIDATE_WITHIN + 2) * SECOND;

interface Pending {
  script: Agent;
  validation: Validation;
  reply: Promise<Objections>;
  end(outcome: Objections | Error): void;
}

/** Answers that wait for their script's verdict. Without one, an answer does not stand and its request stays open. */
export class Validations {
  private readonly pending = new Map<string, Pending>();

  constructor(private readonly needs: Needs<"agents" | "clock">) {}

  ask(script: Agent, validation: Validation): Promise<Objections> {
    const { agents, clock } = this.needs;
    const { submission } = validation;
    const known = this.pending.get(submission);
    if (known) return known.reply;
    if (!agents.isPresent(script)) throw new InputError("The script has ended, so it cannot check this answer.");

    let end: Pending["end"] = () => {};
    const reply = new Promise<Objections>((resolve, reject) => {
      const stuck = new InputError(
        "The script did not finish checking this answer. Try again, or look at its terminal.",
      );
      const cancelTimer = clock.at(clock.now() + REPLY_WITHIN, () => end(stuck));
      end = (outcome) => {
        cancelTimer();
        this.pending.delete(submission);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
    });
    this.pending.set(submission, { script, validation, reply, end });
    agents.connectionOf(script.id)?.validate(validation);
    return reply;
  }

  receive(submission: string, objections: Objections): void {
    this.pending.get(submission)?.end(objections);
  }

  /** After a hub's restart, the page can be back before the script is. */
  presenceChanged(agent: Agent): void {
    const connection = this.needs.agents.connectionOf(agent.id);
    for (const { script, validation, end } of this.pending.values()) {
      if (script.id !== agent.id) continue;
      if (connection) connection.validate(validation);
      else end(new InputError("The script ended while it was checking this answer."));
    }
  }
}
