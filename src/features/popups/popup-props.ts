export interface PopupProps {
  detail: unknown;
  onClose: () => void;
}
