import type { ConfProperty } from "../../shared/job-details.ts";

const MASK = "******";

/** Covers Hadoop's `hadoop.security.sensitive-config-keys`, and the names that users choose. */
const SECRET_NAME =
  /secret|passw(or)?d|passphrase|credentials?$|(^|[._-])(pass|pwd)$|token$|(api|access|private|session|encryption|auth)[._-]?key([._-]?id)?$|account[._-]?key|authorization$|^fs\.(azure\.(oauth2|sas)|adl\.oauth2|gs\.(encryption|proxy|auth))\./i;

/** `NAME=VALUE` inside a value, as in a JDBC URL, JVM options or a list of variables. */
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)=(?=("[^"]*"|'[^']*'|[^\s,;&]+))/g;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/g;

/** A shorter secret is masked where it is set, but not wherever the same few letters occur. */
const SHORTEST_TRACED = 6;

/** Masks each secret, also where `${…}` or a note has copied it to another property. */
export function maskSecrets(configuration: readonly ConfProperty[]): ConfProperty[] {
  const isSecret = ({ name, value }: ConfProperty): boolean => !!value && SECRET_NAME.test(name);
  // Masking a password such as "hadoop" in every class name would give it away.
  const names = configuration.map(({ name }) => name).join("\n");
  const isCommonWord = (secret: string): boolean => names.includes(secret);
  const traced = configuration
    .flatMap((property) => (isSecret(property) ? [property.value] : secretsIn(property.value)))
    .filter((secret) => secret.length >= SHORTEST_TRACED && !isCommonWord(secret));
  const mask = (text: string): string =>
    [...traced.filter((secret) => text.includes(secret)), ...secretsIn(text)]
      .sort((a, b) => b.length - a.length)
      .reduce((masked, secret) => masked.replaceAll(secret, MASK), text);

  return configuration.map((property) =>
    isSecret(property)
      ? // Its note may quote a value that it overrode.
        { name: property.name, value: MASK, source: property.source }
      : { ...property, value: mask(property.value), note: property.note && mask(property.note) },
  );
}

function secretsIn(text: string): string[] {
  const assigned = [...text.matchAll(ASSIGNMENT)].filter(([, name]) => SECRET_NAME.test(name));
  return [
    ...assigned.map(([, , value]) => value),
    ...[...text.matchAll(URL_PASSWORD)].map(([, password]) => password),
  ];
}
