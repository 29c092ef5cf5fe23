import { Checkbox, Table, TextInput } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { STICKY_BIT } from "../../../../../shared/permissions.ts";
import { AttributeForm, commonValue } from "./attribute-form.tsx";
import type { ItemsDialogProps } from "./items-dialog.ts";

const CLASSES = ["Owner", "Group", "Others"];
const RIGHTS = ["Read", "Write", "Execute"];

export function PermissionDialog(props: ItemsDialogProps): ReactNode {
  const [octal, setOctal] = useState(
    commonValue(props.items, "permission").replace(/^\d+$/, (digits) => digits.padStart(3, "0")),
  );
  const isValid = /^[01]?[0-7]{3}$/.test(octal);
  const mode = isValid ? parseInt(octal, 8) : 0;
  const bitProps = (bit: number): object => ({
    checked: (mode & bit) !== 0,
    onChange: () => setOctal((mode ^ bit).toString(8).padStart(3, "0")),
  });

  return (
    <AttributeForm
      {...props}
      attribute="permissions"
      isValid={isValid}
      change={{ permission: octal }}
    >
      <Table layout="fixed" horizontalSpacing={0}>
        <Table.Thead>
          <Table.Tr>
            <Table.Td />
            {RIGHTS.map((right) => (
              <Table.Th key={right} fw={550}>
                {right}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {CLASSES.map((who, row) => (
            <Table.Tr key={who}>
              <Table.Th scope="row" fw={550}>
                {who}
              </Table.Th>
              {RIGHTS.map((right, column) => (
                <Table.Td key={right}>
                  <Checkbox
                    aria-label={`${who}: ${right}`}
                    {...bitProps(0o400 >> (3 * row + column))}
                  />
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <TextInput
        label="In octal"
        data-autofocus
        inputMode="numeric"
        value={octal}
        error={
          octal.length >= 3 && !isValid && "Give three digits from 0 to 7, such as 755, or 1777."
        }
        onChange={({ target }) => setOctal(target.value.trim())}
      />
      <Checkbox
        label="Sticky: only its owner may remove what is inside"
        {...bitProps(STICKY_BIT)}
      />
    </AttributeForm>
  );
}
