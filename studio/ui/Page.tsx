import { Link } from "@tanstack/react-router";
import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs } from "react-aria-components";
import { useQueryValue } from "../app/address.ts";

interface PageProps {
  title: string;
  back?: [path: string, label: string];
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, back, actions, children }: PageProps): ReactNode {
  return (
    <main className="page stack">
      <title>{title}</title>
      {back && (
        <Link to={back[0]} className="back" activeOptions={{ exact: true }}>
          <ChevronLeft size={18} />
          {back[1]}
        </Link>
      )}
      <header className="row wrap">
        <h1 dir="auto">{title}</h1>
        {actions}
      </header>
      {children}
    </main>
  );
}

type Panel = [id: string, label: string, content: ReactNode];

/** The chosen tab is in the address. */
export function Panels({
  label,
  panels,
}: {
  label: string;
  panels: Panel[];
}): ReactNode {
  const [tab, setTab] = useQueryValue("tab", panels[0]?.[0]);
  return (
    <Tabs
      className="stack"
      selectedKey={tab}
      onSelectionChange={(key) => setTab(String(key))}
      keyboardActivation="manual"
    >
      <TabList className="tabs" aria-label={label}>
        {panels.map(([id, name]) => (
          <Tab key={id} id={id}>
            {name}
          </Tab>
        ))}
      </TabList>
      {panels.map(([id, , content]) => (
        <TabPanel key={id} id={id} className="stack">
          {content}
        </TabPanel>
      ))}
    </Tabs>
  );
}
