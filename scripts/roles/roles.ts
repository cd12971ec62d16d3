import type { Assignment, Role } from '../workflow/assignment.ts';
import { developer } from './developer.ts';
import { fixer } from './fixer.ts';
import { gate } from './gate.ts';
import { reviewer } from './reviewer.ts';
import type { RoleDefinition } from './role.ts';
import { writer } from './writer.ts';

export const ROLES: Record<Role, RoleDefinition<Assignment>> = { developer, fixer, reviewer, gate, writer };
