/** Ids of the requests for which a secret was typed in this page. No draft holds a secret, so no other page has it. */
export const requestsWithSecrets = new Set<string>();
