import { Button, Menu, Text, type ActionIconProps } from "@mantine/core";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../../ui/icon-button.tsx";
import type { FileAction } from "../actions.ts";

interface ActionsProps {
  readonly actions: readonly FileAction[];
}

export function ActionItems({ actions }: ActionsProps): ReactNode {
  return actions.map(({ label, icon: Icon, key, isDangerous, run }) => (
    <Menu.Item
      key={label}
      c={isDangerous ? "red" : undefined}
      leftSection={<Icon size={15} />}
      rightSection={
        key && (
          <Text aria-hidden span c="dimmed" size="xs" tt="capitalize" pl="md">
            {key}
          </Text>
        )
      }
      aria-keyshortcuts={key}
      onClick={run}
    >
      {label}
    </Menu.Item>
  ));
}

/** Buttons for the common actions where there is room, and a menu of them all. */
export function ActionBar({ actions }: ActionsProps): ReactNode {
  return (
    <>
      {actions
        .filter(({ isCommon }) => isCommon)
        .map(({ label, icon: Icon, run }) => (
          <Button
            key={label}
            variant="subtle"
            color="gray"
            size="xs"
            px={9}
            fz="sm"
            visibleFrom="lg"
            leftSection={<Icon size={15} />}
            onClick={run}
          >
            {label}
          </Button>
        ))}
      <ActionMenu actions={actions} />
    </>
  );
}

export function ActionMenu({ actions, ...button }: ActionsProps & ActionIconProps): ReactNode {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <IconButton icon={Ellipsis} label="All actions" {...button} />
      </Menu.Target>
      <Menu.Dropdown>
        <ActionItems actions={actions} />
      </Menu.Dropdown>
    </Menu>
  );
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function ContextMenu({
  actions,
  at,
  onClose,
}: ActionsProps & { readonly at: Point; readonly onClose: () => void }): ReactNode {
  return (
    <Menu
      opened
      onClose={onClose}
      position="bottom-start"
      offset={2}
      returnFocus={false}
      middlewares={{ shift: { crossAxis: true, padding: 8 } }}
    >
      <Menu.Target>
        <button
          type="button"
          tabIndex={-1}
          aria-label="Actions"
          style={{ all: "unset", position: "fixed", left: at.x, top: at.y, width: 1, height: 1 }}
        />
      </Menu.Target>
      <Menu.Dropdown>
        <ActionItems actions={actions} />
      </Menu.Dropdown>
    </Menu>
  );
}
