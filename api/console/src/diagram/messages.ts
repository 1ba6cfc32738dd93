import { defineMessages } from '../shell/i18n';

export const useMessages = defineMessages({
  en: { diagram: 'Diagram', zoomIn: 'Zoom in', zoomOut: 'Zoom out', fit: 'Fit to view', fullScreen: 'Full screen' },
  zh: { diagram: '流程图', zoomIn: '放大', zoomOut: '缩小', fit: '适应窗口', fullScreen: '全屏' },
});
