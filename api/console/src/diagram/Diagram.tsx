import { ActionIcon, Box, type BoxProps } from '@mantine/core';
import { useFullscreen } from '@mantine/hooks';
import { IconArrowsMaximize, IconFocusCentered, IconMinus, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { Failure, Loading } from '../ui/states';
import classes from './Diagram.module.css';
import type { Drawing, DrawnNode } from './drawing';
import { useMessages } from './messages';
import { useDrawing } from './useDrawing';

const zoomStep = 1.3;

export interface Mark {
  /** One of the theme's colours. */
  color?: string;
  /** What the colour means, for the node's accessible name and tooltip. */
  label?: string;
  /** Laid over the node, such as Pins. */
  overlay?: ReactNode;
}

/** By the id of a node or a flow, decoded. */
export type Marks = ReadonlyMap<string, Mark>;

export interface DiagramProps extends BoxProps {
  /** From the server's `diagram` endpoints, which give every model coordinates. */
  xml: string;
  marks?: Marks;
  selected?: string;
  /** Makes the nodes buttons. */
  onSelect?: (id: string) => void;
}

function NodeOverlay({ node, mark, selected, onSelect }: { node: DrawnNode; mark?: Mark } & Omit<DiagramProps, 'xml'>) {
  const name = mark?.label ? `${node.name}: ${mark.label}` : node.name;
  return createPortal(
    <div className={classes.node} data-selected={selected === node.id || undefined}>
      {onSelect && node.kind !== 'flow' && (
        <button
          type="button"
          className={classes.target}
          data-container={node.kind === 'container' || undefined}
          aria-label={name}
          aria-pressed={selected === node.id}
          title={name}
          onClick={() => onSelect(node.id)}
        />
      )}
      {mark?.overlay}
    </div>,
    node.overlay,
  );
}

function Controls({ drawing, onFullScreen }: { drawing: Drawing; onFullScreen: () => void }) {
  const messages = useMessages();
  const controls = [
    { label: messages.zoomIn, Icon: IconPlus, act: () => drawing.zoom(zoomStep) },
    { label: messages.zoomOut, Icon: IconMinus, act: () => drawing.zoom(1 / zoomStep) },
    { label: messages.fit, Icon: IconFocusCentered, act: () => drawing.fit() },
    { label: messages.fullScreen, Icon: IconArrowsMaximize, act: onFullScreen },
  ];
  return (
    <ActionIcon.Group className={classes.controls}>
      {controls.map(({ label, Icon, act }) => (
        <ActionIcon key={label} variant="default" aria-label={label} title={label} onClick={act}>
          <Icon size={15} />
        </ActionIcon>
      ))}
    </ActionIcon.Group>
  );
}

/** A model with marks. It is moved by dragging or the arrow keys, and zoomed by Ctrl and the wheel. Give it a height. */
export function Diagram({ xml, marks, selected, onSelect, ...box }: DiagramProps) {
  const container = useRef<HTMLDivElement>(null);
  const { drawing, error } = useDrawing(container, xml);
  const fullScreen = useFullscreen();
  useLayoutEffect(() => drawing?.paint((id) => marks?.get(id)?.color), [drawing, marks]);
  return (
    <Box ref={fullScreen.ref} className={classes.frame} role="group" aria-label={useMessages().diagram} {...box}>
      <div ref={container} className={classes.canvas} />
      {drawing?.nodes.map((node) => (
        <NodeOverlay key={node.id} node={node} mark={marks?.get(node.id)} selected={selected} onSelect={onSelect} />
      ))}
      {drawing ? (
        <Controls drawing={drawing} onFullScreen={() => void fullScreen.toggle()} />
      ) : error ? (
        <Failure error={error} />
      ) : (
        <Loading />
      )}
    </Box>
  );
}
