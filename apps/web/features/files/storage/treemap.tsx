import { useElementSize } from "@mantine/hooks";
import { hierarchy, treemap, type HierarchyRectangularNode } from "d3-hierarchy";
import type { CSSProperties, ReactNode } from "react";
import { Link } from "react-router";
import { baseName } from "../../../../../shared/paths.ts";
import type { UsageNode } from "../../../../../shared/storage-api.ts";
import { formatBytes, formatPercent } from "../../../lib/format.ts";
import classes from "./treemap.module.css";

const LABEL_HEIGHT = 26;
const MIN_LABEL_WIDTH = 44;
const COLORS = 6;

type Tile = HierarchyRectangularNode<UsageNode>;

interface TreemapProps {
  readonly top: UsageNode;
  readonly linkOf: (node: UsageNode) => string;
}

export function Treemap({ top, linkOf }: TreemapProps): ReactNode {
  const { ref, width, height } = useElementSize();
  // A folder's own share is what its listed children leave, so smaller ones show as a gap.
  const sized = hierarchy(top).sum(({ length, children }) =>
    children.reduce((rest, child) => rest - child.length, length),
  );
  const root = treemap<UsageNode>()
    .size([width, height])
    .round(true)
    .paddingInner(3)
    .paddingOuter(({ depth }) => (depth > 0 ? 4 : 0))
    .paddingTop(({ depth }) => (depth > 0 ? LABEL_HEIGHT : 0))(sized);

  const draw = (tile: Tile, color: number): ReactNode => {
    const { path, length } = tile.data;
    const box = {
      left: tile.x0,
      top: tile.y0,
      width: tile.x1 - tile.x0,
      height: tile.y1 - tile.y0,
    };
    if (box.width < 2 || box.height < 2) return null;
    const label = `${path}: ${formatBytes(length)}, ${formatPercent(length / top.length)}`;
    return (
      <Link
        key={path}
        to={linkOf(tile.data)}
        title={label}
        aria-label={label}
        className={classes.tile}
        data-leaf={!tile.children || undefined}
        style={{ ...box, "--color": `var(--hd-chart-${(color % COLORS) + 1})` } as CSSProperties}
      >
        {box.width >= MIN_LABEL_WIDTH && box.height >= LABEL_HEIGHT && (
          <span className={classes.label}>
            <strong>{baseName(path)}</strong> <span>{formatBytes(length)}</span>
          </span>
        )}
      </Link>
    );
  };
  return (
    <div ref={ref} className={classes.map}>
      {root.children?.flatMap((branch, index) =>
        branch.descendants().map((tile) => draw(tile, index)),
      )}
    </div>
  );
}
