import * as z from 'zod';
import { type Api, contract, type MethodName } from './contract.ts';
import { UserError } from './errors.ts';

export function isMethod(name: unknown): name is MethodName {
  return typeof name === 'string' && Object.hasOwn(contract, name);
}

/** Calls a method for a caller that is not trusted to send what the contract allows. */
export async function dispatch(api: Api, name: unknown, input: unknown): Promise<unknown> {
  if (!isMethod(name)) throw new UserError(`There is no method "${String(name)}".`);
  const schema = contract[name].input;
  // No input and an empty object mean the same.
  const given = input ?? {};
  const parsed = schema.safeParse(schema instanceof z.ZodVoid && JSON.stringify(given) === '{}' ? undefined : given);
  if (!parsed.success)
    throw new UserError(
      parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'The input'}: ${message}`).join('\n'),
    );
  return (api[name] as (input: unknown) => Promise<unknown>)(parsed.data);
}

/** Gives the contract's shape to a function that carries calls elsewhere. */
export function remoteApi(call: (name: MethodName, input: unknown) => Promise<unknown>): Api {
  const names = Object.keys(contract) as MethodName[];
  return Object.fromEntries(names.map((name) => [name, (input: unknown) => call(name, input)])) as Api;
}
