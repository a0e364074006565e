export const SEL = {
  root: '.reveal',
  current: '.slides section.present:not(.stack)',
  counter: '.reveal .slide-number',
  progressFill: '.reveal .progress > span',
  help: '.r-overlay-help',
  closeOverlay: '.r-overlay-close',
  notes: '.speaker-notes',
};

export const TOTAL_SLIDES = 9;

export const COPY = {
  helpTitle: 'Keyboard Shortcuts',
  resume: 'Resume presentation',
  revenue: '$1,284,521',
};
