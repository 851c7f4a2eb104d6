// Who may enter a site for members.

import { bytesToHex } from '@noble/hashes/utils.js';
import { useQuery } from '@tanstack/react-query';
import { deriveSecret } from '../account/schemes';
import { queries } from '../chain/queries';
import { linkWithInvitation, post } from '../chain/site';
import { Copyable } from '../ui/Copyable';
import { Button, Field, Form } from '../ui/controls';
import { confirm, inquire } from '../ui/dialogs';
import { Loaded } from '../ui/Loaded';
import { QrCode } from '../ui/QrCode';

interface Invitation {
  name: string;
  code: string;
}

function show({ name, code }: Invitation): void {
  const link = linkWithInvitation('', code);
  void inquire(`The invitation for ${name}`, () => (
    <>
      <p>Anyone who has this link can come in, until you revoke it.</p>
      <QrCode text={link} label="The link as a QR code" />
      <Copyable label="The link" text={link} />
    </>
  ));
}

export function Invitations({ secret }: { secret: string }) {
  const ask = (change = {}) => {
    const authorization = `Bearer ${bytesToHex(deriveSecret(secret, 'inkade-invitations'))}`;
    return post<Invitation[]>('invitations', change, { authorization });
  };
  const query = useQuery({ queryKey: ['invitations'], queryFn: () => ask(), gcTime: 0 });
  const change = async (change: object) => queries.setQueryData<Invitation[]>(['invitations'], await ask(change));
  const add = async (name: string, form: HTMLFormElement) => {
    const made = (await change({ add: name }))?.at(-1);
    form.reset();
    if (made) show(made);
  };
  const revoke = async (name: string) => {
    const words = 'Everyone who has come in by it is shut out at once, even in a game. A new link lets them back in.';
    if (await confirm(`Revoke the invitation for ${name}?`, <p>{words}</p>, 'Revoke it'))
      await change({ revoke: name });
  };
  return (
    <section className="panel stack" aria-label="Invitations">
      <h2>Invitations</h2>
      <Form submit="Invite" className="row joined" onSend={(field, form) => add(field('name'), form)}>
        <Field label="For a person or a group" name="name" maxLength={40} required />
      </Form>
      <Loaded query={query}>
        {(invitations) =>
          invitations.map((invitation) => (
            <div key={invitation.code} className="tip">
              <p>{invitation.name}</p>
              <Button className="small" onPress={() => show(invitation)}>
                Show the link
              </Button>
              <Button className="small" onPress={() => revoke(invitation.name)}>
                Revoke
              </Button>
            </div>
          ))
        }
      </Loaded>
    </section>
  );
}
