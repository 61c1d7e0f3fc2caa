import { type ReactNode, useState } from 'react';
import type { SourceStatus } from '../../core/api/status.ts';
import { connection } from '../connection/connection.ts';
import { AccessButton } from '../help/AccessButton.tsx';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useSubmission } from '../ui/useSubmission.ts';
import { TextField } from '../widgets/fields.tsx';

/** Asks the engine why a path or address is, or is not, in the index. */
export function WhyNot({ source }: { source: SourceStatus }): ReactNode {
  const isSite = source.kind === 'site';
  const [typed, setTyped] = useState('');
  const [reason, setReason] = useState<string>();
  const { failure, submit } = useSubmission(async () => {
    const text = typed.trim();
    if (!text) return setReason(undefined);
    const isWhole = isSite || /^([\\/~]|[a-z]:)/i.test(text);
    setReason((await connection.call('why', { location: isWhole ? text : `${source.location}/${text}` })).reason);
  });
  return (
    <section>
      <h3>Is something missing?</h3>
      <form className="inline-form" onSubmit={submit}>
        <TextField
          label={isSite ? 'Address of a page' : 'Path of a file, whole or from this folder'}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit">Ask why</Button>
      </form>
      {failure && <Notice tone="error">{failure}</Notice>}
      {!failure && reason && <Notice actions={!isSite && <AccessButton reason={reason} />}>{reason}</Notice>}
    </section>
  );
}
