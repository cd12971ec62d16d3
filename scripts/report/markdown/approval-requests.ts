import type { ApprovalRequest } from '../../schema/types.ts';
import { DECISIONS } from '../wording.ts';
import { type Blocks, codeBlock, list, paragraph, strong, verbatim } from './blocks.ts';
import { nameFinding } from './findings.ts';

/** What only a person may settle, with the diff that they decide on. */
export function listApprovalRequests(matters: ApprovalRequest[]): Blocks {
  return [
    list(
      matters.map((matter) => [
        paragraph(strong(DECISIONS[matter.decision]), ' · ', ...nameFinding(matter)),
        list([
          [matter.reason ? paragraph(`Reason: ${matter.reason}`) : null],
          verbatim('Found by the controller', matter.evidence),
          matter.diff === '' ? [] : [paragraph('Diff:'), codeBlock(matter.diff, 'diff')],
        ]),
      ]),
    ),
  ];
}
